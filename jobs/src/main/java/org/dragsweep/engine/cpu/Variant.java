package org.dragsweep.engine.cpu;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.TwinPass;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Precision;
import org.dragsweep.model.Scheme;

/**
 * Everything that a batch's passes are compiled for.
 *
 * @param fixedSlots the slots that have no effect in this batch, so that the work on them is left out
 */
record Variant(Scheme scheme, Precision precision, DragLaw dragLaw, Map<Slot, Double> fixedSlots) {
    static Variant of(Bodies bodies) {
        Map<Slot, Double> fixed = new EnumMap<>(Slot.class);
        fix(fixed, !bodies.uses(Coefficient.K), 0, Slot.K);
        fix(fixed, !bodies.uses(Coefficient.LIFT), 0, Slot.LIFT, Slot.PEAK_AA, Slot.PUT_BACK);
        fix(fixed, !bodies.uses(Coefficient.MIRROR), 0, Slot.MIRROR);
        fix(fixed, !bodies.uses(Coefficient.REST_SPEED), 0, Slot.REST_SPEED);
        fix(fixed, !bodies.uses(Coefficient.THRUST_X), 0, Slot.THRUST_X);
        fix(fixed, !bodies.uses(Coefficient.THRUST_Y), 0, Slot.THRUST_Y);
        fix(fixed, !bodies.uses(Coefficient.THRUST_Z), 0, Slot.THRUST_Z);
        fix(fixed, !bodies.uses(Coefficient.THRUST_X, Coefficient.THRUST_Y, Coefficient.THRUST_Z), 0, Slot.WORK);

        // An idle coordinate reads as 0 and is never stored, so its slot keeps the starting value.
        boolean idleX = !bodies.uses(Coefficient.VX0, Coefficient.THRUST_X, Coefficient.LIFT);
        boolean idleY = !bodies.uses(Coefficient.VY0, Coefficient.THRUST_Y);
        fix(fixed, idleX, 0, Slot.X, Slot.VX, Slot.AX, Slot.WX, Slot.QX);
        fix(fixed, idleY, 0, Slot.Y, Slot.VY, Slot.AY, Slot.WY, Slot.QY);

        boolean noFloor = !bodies.uses(Coefficient.FLOOR);
        boolean noSides = idleX || !bodies.uses(Coefficient.LEFT, Coefficient.RIGHT);
        fix(fixed, noFloor, Coefficient.FLOOR.idle(), Slot.FLOOR);
        fix(fixed, noFloor, 0, Slot.ON_FLOOR, Slot.LATE_Z);
        fix(fixed, noSides, Coefficient.LEFT.idle(), Slot.LEFT);
        fix(fixed, noSides, Coefficient.RIGHT.idle(), Slot.RIGHT);
        fix(fixed, noFloor && noSides, 0, Slot.TOUCHING);

        // With no quadratic drag the laws are the same, and may as well share their code.
        DragLaw law = bodies.uses(Coefficient.K) ? bodies.dragLaw() : DragLaw.PER_AXIS;
        return new Variant(bodies.stepper().scheme(), bodies.precision(), law, fixed);
    }

    private static void fix(Map<Slot, Double> fixed, boolean unused, double value, Slot... slots) {
        if (unused) {
            Arrays.stream(slots).forEach(slot -> fixed.put(slot, value));
        }
    }

    boolean uses(Slot slot) {
        return !fixedSlots.containsKey(slot);
    }

    TwinPass compile(Consumer<PassWriter> source) {
        PassWriter pass = new PassWriter(precision, fixedSlots);
        source.accept(pass);
        return pass.compile();
    }
}
