package org.dragsweep.engine.cpu.wide;

import java.util.Arrays;
import org.dragsweep.model.Precision;

/**
 * The memory that passes work on: a row of lanes for each slot, all in one primitive array that fits the first-level
 * cache. Values go in and out as doubles, which hold any float exactly.
 */
public final class Lanes {
    /** Long enough to hide the cost of calling a pass; at four times this, a flight outgrows the cache. */
    private static final int SLOT_BYTES = 512;

    /** With an array's 16-byte header, this puts the slots on cache lines if the JVM aligns objects that far. */
    private static final int PADDING_BYTES = 48;

    /** A prime, so that each of a step's passes has its turn. */
    private static final int CALLS_BETWEEN_TIMINGS = 251;

    private final boolean single;
    private final int capacity;
    private final int padding;
    private final int perVector;
    private final double[] doubles;
    private final float[] floats;

    private final Form form;
    private int untilTiming = CALLS_BETWEEN_TIMINGS;

    public Lanes(Precision precision, int slots, Form form) {
        this.form = form;
        this.single = precision == Precision.F32;
        this.capacity = SLOT_BYTES / bytes(precision);
        this.padding = offset(precision, 0);
        this.perVector = perVector(precision);
        this.doubles = new double[single ? 0 : offset(precision, slots)];
        this.floats = new float[single ? offset(precision, slots) : 0];
    }

    static int offset(Precision precision, int slot) {
        return (PADDING_BYTES + slot * SLOT_BYTES) / bytes(precision);
    }

    static int perVector(Precision precision) {
        return VectorUnit.bits() / Byte.SIZE / bytes(precision);
    }

    private static int bytes(Precision precision) {
        return precision == Precision.F32 ? Float.BYTES : Double.BYTES;
    }

    public int capacity() {
        return capacity;
    }

    /** The end of the last vector that so many lanes reach into. */
    public int roundUp(int lanes) {
        return (lanes + perVector - 1) & -perVector;
    }

    /** Runs a pass over the vectors that hold these lanes. */
    public boolean run(TwinPass pass, int from, int to) {
        Object slots = single ? floats : doubles;
        int first = from & -perVector;
        if (form != Form.FASTER) {
            return (form == Form.SCALAR ? pass.scalar() : pass.vector()).run(slots, first, to);
        }
        untilTiming = untilTiming == 0 ? CALLS_BETWEEN_TIMINGS - 1 : untilTiming - 1;
        return pass.run(slots, first, to, untilTiming == 0);
    }

    public double get(Enum<?> slot, int lane) {
        return single ? floats[start(slot) + lane] : doubles[start(slot) + lane];
    }

    public void set(Enum<?> slot, int lane, double value) {
        if (single) {
            floats[start(slot) + lane] = (float) value;
        } else {
            doubles[start(slot) + lane] = value;
        }
    }

    public void fill(Enum<?> slot, int from, int to, double value) {
        if (single) {
            Arrays.fill(floats, start(slot) + from, start(slot) + to, (float) value);
        } else {
            Arrays.fill(doubles, start(slot) + from, start(slot) + to, value);
        }
    }

    /** Copies values into a slot's first lanes. */
    public void write(Enum<?> slot, double[] source, int first, int count) {
        int start = start(slot);
        if (single) {
            for (int lane = 0; lane < count; lane++) {
                floats[start + lane] = (float) source[first + lane];
            }
        } else {
            System.arraycopy(source, first, doubles, start, count);
        }
    }

    /** Copies each of some lanes to its own place in an array. */
    public void scatter(Enum<?> slot, int from, int to, double[] target, int[] places) {
        int start = start(slot);
        for (int lane = from; lane < to; lane++) {
            target[places[lane]] = single ? floats[start + lane] : doubles[start + lane];
        }
    }

    /** Copies a slot's first lanes to lanes of double precision. */
    public void widen(Enum<?> slot, int count, Lanes target, Enum<?> targetSlot) {
        int start = start(slot);
        int targetStart = target.start(targetSlot);
        if (single) {
            for (int i = 0; i < count; i++) {
                target.doubles[targetStart + i] = floats[start + i];
            }
        } else {
            System.arraycopy(doubles, start, target.doubles, targetStart, count);
        }
    }

    public void copy(Enum<?> source, Enum<?> target, int from, int to) {
        Object array = single ? floats : doubles;
        System.arraycopy(array, start(source) + from, array, start(target) + from, to - from);
    }

    /** Closes a gap in the first {@code count} lanes with the last of them, and gives how many were moved. */
    public int close(int from, int to, int count) {
        int moved = Math.min(to - from, count - to);
        for (int i = 0; i < moved; i++) {
            move(count - moved + i, from + i);
        }
        return moved;
    }

    /** Sets a lane to 0 in every slot. */
    public void clear(int lane) {
        for (int start = padding; start < floats.length; start += capacity) {
            floats[start + lane] = 0;
        }
        for (int start = padding; start < doubles.length; start += capacity) {
            doubles[start + lane] = 0;
        }
    }

    private void move(int from, int to) {
        for (int start = padding; start < floats.length; start += capacity) {
            floats[start + to] = floats[start + from];
        }
        for (int start = padding; start < doubles.length; start += capacity) {
            doubles[start + to] = doubles[start + from];
        }
    }

    private int start(Enum<?> slot) {
        return padding + slot.ordinal() * capacity;
    }
}
