package org.dragsweep.engine.cpu;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.cpu.wide.Form;
import org.dragsweep.engine.cpu.wide.Lanes;
import org.dragsweep.engine.cpu.wide.TwinPass;
import org.dragsweep.grid.Field;

/**
 * The bodies of a batch that are being stepped together, all at the same step. The live ones fill the first lanes: one
 * that ends gives its lane to the last, so that no vector is spent on finished bodies.
 */
final class Block {
    final Lanes lanes;

    /** Which body of the batch is in each lane. */
    final int[] bodyIn;

    private final Bodies bodies;
    private final Map<Coefficient, double[]> spread = new EnumMap<>(Coefficient.class);
    private final Slot[] slots;
    private final double[][] starts;
    private int live;

    /** Only the given slots are set when bodies are admitted. */
    Block(Bodies bodies, Set<Slot> slots, Form form) {
        this.bodies = bodies;
        this.lanes = new Lanes(bodies.precision(), Slot.ALL.size(), form);
        this.bodyIn = new int[lanes.capacity()];
        this.slots = slots.toArray(Slot[]::new);
        this.starts = slots.stream().map(slot -> table(slot.start(bodies))).toArray(double[][]::new);
    }

    /** A field with one value for each body, or only one if that serves them all. */
    double[] table(Field field) {
        return field.isConstant() ? field.values() : field.spread(bodies.shape());
    }

    double[] table(Coefficient coefficient) {
        return spread.computeIfAbsent(coefficient, c -> table(bodies.get(c)));
    }

    /** A table's value for the body in a lane. */
    double read(double[] table, int lane) {
        return table[table.length == 1 ? 0 : bodyIn[lane]];
    }

    int live() {
        return live;
    }

    /** Fills the lanes with bodies, from the given one on. */
    void admit(int first, int count) {
        live = count;
        for (int lane = 0; lane < count; lane++) {
            bodyIn[lane] = first + lane;
        }
        for (int i = 0; i < slots.length; i++) {
            if (starts[i].length == 1) {
                lanes.fill(slots[i], 0, count, starts[i][0]);
            } else {
                lanes.write(slots[i], starts[i], first, count);
            }
        }
        quietSpareLanes();
    }

    /** Frees some lanes. The lanes before them stay as they are. */
    void dismiss(int from, int to) {
        int moved = lanes.close(from, to, live);
        System.arraycopy(bodyIn, live - moved, bodyIn, from, moved);
        live -= to - from;
        quietSpareLanes();
    }

    /** The rest of the last vector is stepped too. With no step, speed or drag, it stays still and never escapes. */
    private void quietSpareLanes() {
        int end = lanes.roundUp(live);
        for (int lane = live; lane < end; lane++) {
            lanes.clear(lane);
        }
    }

    boolean run(TwinPass pass) {
        return lanes.run(pass, 0, live);
    }

    /** The first of the lanes just before {@code to} that all have the same value in each of the tables. */
    int startOfRun(int to, double[][] tables) {
        int from = 0;
        for (double[] table : tables) {
            if (table.length > 1) {
                int lane = to - 1;
                while (lane > from && table[bodyIn[lane - 1]] == table[bodyIn[to - 1]]) {
                    lane--;
                }
                from = lane;
            }
        }
        return from;
    }
}
