package org.dragsweep.engine.cpu;

import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.Wide;
import org.dragsweep.engine.cpu.wide.Wide3;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Scheme;

/** The acceleration a(v) = a0 + lift(v) - (b + k size(v)) v and its parts. The twin of {@code cuda/forces.cuh}. */
final class Forces {
    final Wide b;
    final Wide k;
    final Wide lift;

    private final PassWriter pass;
    private final DragLaw law;
    private final Wide3 a0;

    Forces(PassWriter pass, DragLaw law) {
        this.pass = pass;
        this.law = law;
        this.b = pass.load(Slot.B);
        this.k = pass.load(Slot.K);
        this.lift = pass.load(Slot.LIFT);
        this.a0 = Triple.PUSH.load(pass);
    }

    Wide3 size(Wide3 v) {
        return law == DragLaw.VECTOR ? Wide3.all(v.length()) : v.map(Wide::abs);
    }

    /** a0 + lift(v). */
    Wide3 push(Wide3 v) {
        Wide turn = lift.times(v.length());
        return new Wide3(a0.x().minus(turn.times(v.z())), a0.y(), a0.z().plus(turn.times(v.x())));
    }

    /** b + k size(v). */
    Wide3 dragRate(Wide3 v) {
        return Wide3.all(b).plus(size(v).times(k));
    }

    Wide3 acceleration(Wide3 v) {
        return push(v).minus(dragRate(v).times(v));
    }

    /** β F: what a damping rule makes of everything but the linear drag. */
    Wide3 ruleForce(Wide3 v) {
        return push(v).minus(size(v).times(k).times(v)).times(pass.load(Slot.BETA));
    }

    /** The acceleration that the regime is judged by. A damping rule settles where its own is 0, not the true one. */
    Wide3 judgedAcceleration(Scheme scheme, Wide3 v) {
        return scheme == Scheme.DAMPING_RULE ? ruleForce(v).minus(v.times(pass.load(Slot.GAMMA))) : acceleration(v);
    }
}
