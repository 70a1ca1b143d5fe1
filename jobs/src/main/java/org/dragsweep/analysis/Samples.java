package org.dragsweep.analysis;

import java.util.List;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Parameter;
import org.dragsweep.sweep.Configurations;

/** Rows of trajectories: the cell that each belongs to, its step, and the state after that step. */
public final class Samples {
    public static final List<String> STATE = List.of("x", "y", "z", "vx", "vy", "vz");
    public static final int VX = 3;
    public static final int VY = 4;
    public static final int VZ = 5;

    final int[] cells;
    final double[] steps;
    final double[][] states;

    Samples(int rows) {
        this.cells = new int[rows];
        this.steps = new double[rows];
        this.states = new double[STATE.size()][rows];
    }

    public int size() {
        return cells.length;
    }

    public int cell(int row) {
        return cells[row];
    }

    public Field steps() {
        return Field.list(steps);
    }

    /** One of the {@link #STATE} columns. */
    public Field state(int component) {
        return Field.list(states[component]).tidy();
    }

    public Field times(Configurations configurations) {
        double[] times = new double[size()];
        double dt = 0;
        for (int row = 0; row < times.length; row++) {
            if (row == 0 || cells[row] != cells[row - 1]) {
                dt = configurations.get(Parameter.DT).at(configurations.shape(), cells[row]);
            }
            times[row] = steps[row] * dt;
        }
        return Field.list(times);
    }
}
