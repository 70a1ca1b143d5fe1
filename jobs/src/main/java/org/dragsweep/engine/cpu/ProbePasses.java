package org.dragsweep.engine.cpu;

import java.util.Map;
import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.TwinPass;
import org.dragsweep.engine.cpu.wide.Wide;
import org.dragsweep.engine.cpu.wide.Wide3;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Precision;
import org.dragsweep.model.Scheme;

/** A step of the checks' two probes, and of the exact fall beside them. The twin of {@code cuda/probe.cuh}. */
final class ProbePasses {
    /** The slots of the exact fall, which is in double whatever the probes' precision. */
    enum Exact {
        G,
        RATE,
        BEND,
        STEP,
        /** The faded time (1 - exp(-λ t)) / λ. */
        FADED,
        /** n ε. */
        ROUNDING,
        DROP_VZ,
        MAX_MISS,
        END_MISS,
        EXCESS_MISS
    }

    final TwinPass start;
    final TwinPass drop;
    final TwinPass toss;
    final TwinPass compare;

    ProbePasses(Variant variant) {
        this.start = variant.compile(pass -> pass.store(Slot.DISTANCE, distance(pass, Triple.VELOCITY.load(pass))));
        this.drop = variant.compile(pass -> drop(pass, variant.scheme()));
        this.toss = variant.compile(pass -> toss(pass, variant));
        PassWriter exact = new PassWriter(Precision.F64, Map.of());
        compare(exact, variant.precision().epsilon());
        this.compare = exact.compile();
    }

    /** On one axis the drag laws agree, and this one takes no square root. */
    private static void drop(PassWriter pass, Scheme scheme) {
        Wide vz = pass.load(Slot.DROP_VZ);
        Wide3 v = new Wide3(pass.constant(0), pass.constant(0), vz);
        Wide wz = Step.take(pass, scheme, new Forces(pass, DragLaw.PER_AXIS), v)
                .velocity()
                .z();
        pass.store(Slot.DROP_VZ, wz);
        pass.update(Slot.FASTEST, top -> top.raisedTo(wz.negated()));
        pass.update(Slot.SLOWING, top -> top.raisedTo(wz.minus(vz)));
    }

    private static void toss(PassWriter pass, Variant variant) {
        Forces forces = new Forces(pass, variant.dragLaw());
        Wide3 w = Step.take(pass, variant.scheme(), forces, Triple.VELOCITY.load(pass))
                .velocity();
        Triple.VELOCITY.store(pass, w);
        Wide distance = distance(pass, w);
        pass.update(Slot.RETREAT, top -> top.raisedTo(distance.minus(pass.load(Slot.DISTANCE))));
        pass.store(Slot.DISTANCE, distance);
        pass.update(
                Slot.PARTED, parted -> w.z().equalTo(pass.load(Slot.DROP_VZ)).choose(parted, pass.constant(1)));
    }

    private static Wide distance(PassWriter pass, Wide3 v) {
        return new Wide3(v.x(), v.y(), v.z().plus(pass.load(Slot.TERMINAL))).length();
    }

    /** The faded time of n + 1 steps follows from that of n, so no step needs an exponential. */
    private static void compare(PassWriter pass, double epsilon) {
        Wide one = pass.constant(1);
        Wide before = pass.load(Exact.FADED);
        Wide faded = before.plus(
                pass.load(Exact.STEP).times(one.minus(pass.load(Exact.RATE).times(before))));
        Wide speed = pass.load(Exact.G)
                .times(faded)
                .over(one.minus(pass.load(Exact.BEND).times(faded)));
        Wide miss = pass.load(Exact.DROP_VZ).plus(speed).abs();
        Wide rounding = pass.load(Exact.ROUNDING).plus(epsilon);
        pass.store(Exact.FADED, faded);
        pass.store(Exact.ROUNDING, rounding);
        pass.store(Exact.END_MISS, miss);
        pass.update(Exact.MAX_MISS, top -> top.raisedTo(miss));
        pass.update(Exact.EXCESS_MISS, top -> top.raisedTo(miss.minus(rounding.times(speed))));
    }
}
