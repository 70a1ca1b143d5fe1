package org.dragsweep.physics;

import org.dragsweep.ir.Node;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Vec;

/** A body under its forces, its stepper, its burn and the walls, with nothing watching it. */
final class Motion {
    final Vec startPosition;
    final Vec startVelocity;

    /** The state before a step. */
    final Vec p;

    final Vec v;
    final State state;

    final Clock clock;

    /** Thrust / mass in this step, where the forces are plain. */
    final Vec thrust;

    private final Node burning;

    /** The square of the acceleration that is put down to rounding. */
    final Node noise2;

    final Forces.Everywhere forces;
    final Stepping stepping;

    /** The new position and velocity before the walls act. */
    final Vec q;

    final Vec w;

    final Walls after;

    private final Terms terms;

    Motion(Terms terms) {
        Variant variant = terms.variant;
        this.terms = terms;
        this.startPosition = terms.get(Coefficient.X0, Coefficient.Y0, Coefficient.Z0);
        this.startVelocity = terms.get(Coefficient.VX0, Coefficient.VY0, Coefficient.VZ0);
        this.p = terms.carry("p", startPosition);
        this.v = terms.carry("v", startVelocity);
        this.clock = new Clock(terms);

        Burn burn = new Burn(terms);
        this.thrust = new Vec(
                burn.switched(terms.nothing(), Coefficient.THRUST_X),
                burn.switched(terms.nothing(), Coefficient.THRUST_Y),
                burn.switched(terms.nothing(), Coefficient.THRUST_Z));
        Node upward = burn.switched(Forces.weight(terms).z(), Coefficient.BURN_Z);
        this.noise2 = burn.switched(terms.get(Coefficient.COAST_NOISE2), Coefficient.BURN_NOISE2);
        Forces fixed = Forces.fixed(terms, variant.law(), new Vec(thrust.x(), thrust.y(), upward));
        this.burning = burn.isOn(clock);
        this.forces =
                variant.model().isPlain() ? anywhere -> fixed : Forces.of(variant.model(), variant.law(), burning);
        burn.schedule();

        this.stepping = new Stepping(terms, clock, "", p, v, forces);
        this.state = stepping.start.state();
        this.w = stepping.step.velocity();
        this.q = stepping.step.position();
        this.after = terms.has(Coefficient.FRAME_SHARE) && !variant.stepper().isOwnLimit()
                ? Walls.meet(terms, state, q, w)
                : Walls.act(terms, q, w);
    }

    /** Thrust / mass in this step, under any forces. */
    Vec anyThrust() {
        Model model = terms.variant.model();
        return model.isPlain() ? thrust : Forces.thrust(new Moment(model, state), burning);
    }

    /** A step that only moves the body. */
    Stage move() {
        return stepping.moveTo(after.position(), after.velocity()).and(clock.tick());
    }

    /** Whether this step has diverged. A sweep's own rule can lose the position while the velocity stays sound. */
    Node escapes() {
        Node lost = terms.variant.stepper().kind() == Stepper.Kind.OWN_FORCES
                ? q.x().plus(q.y()).plus(q.z()).isFinite().not()
                : terms.never();
        return w.squared().atMost(terms.get(Coefficient.ESCAPE2)).not().or(lost).or(clock.fails());
    }
}
