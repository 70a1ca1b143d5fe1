package org.dragsweep.engine.cpu;

import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;

/** Switches the thrust of a block's bodies on and off. */
final class Burns {
    private final Block block;
    private final boolean any;
    final double[] start;
    final double[] stop;

    Burns(Block block, Bodies bodies) {
        this.block = block;
        this.any = bodies.uses(Coefficient.BURN_STOP);
        this.start = block.table(Coefficient.BURN_START);
        this.stop = block.table(Coefficient.BURN_STOP);
    }

    /** Readies lanes that share their burn for a step, and gives the next step at which their thrust changes. */
    int attend(int from, int to, int step) {
        if (!any) {
            return Integer.MAX_VALUE;
        }
        int first = (int) block.read(start, from);
        int end = (int) block.read(stop, from);
        if (step == end) {
            coast(from, to);
        } else if (step == first) {
            set(Slot.THRUST_X, from, to, Coefficient.THRUST_X);
            set(Slot.THRUST_Y, from, to, Coefficient.THRUST_Y);
            set(Slot.THRUST_Z, from, to, Coefficient.THRUST_Z);
            set(Slot.PUSH_Z, from, to, Coefficient.BURN_Z);
            set(Slot.NOISE2, from, to, Coefficient.BURN_NOISE2);
        }
        return step < first ? first : step < end ? end : Integer.MAX_VALUE;
    }

    private void coast(int from, int to) {
        block.lanes.fill(Slot.THRUST_X, from, to, 0);
        block.lanes.fill(Slot.THRUST_Y, from, to, 0);
        block.lanes.fill(Slot.THRUST_Z, from, to, 0);
        set(Slot.NOISE2, from, to, Coefficient.COAST_NOISE2);
        for (int lane = from; lane < to; lane++) {
            block.lanes.set(Slot.PUSH_Z, lane, -block.lanes.get(Slot.GRAVITY, lane));
        }
    }

    private void set(Slot slot, int from, int to, Coefficient coefficient) {
        double[] table = block.table(coefficient);
        for (int lane = from; lane < to; lane++) {
            block.lanes.set(slot, lane, block.read(table, lane));
        }
    }
}
