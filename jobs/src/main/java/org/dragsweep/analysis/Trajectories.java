package org.dragsweep.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Engine;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;

/** Has an engine record bodies, in windows of bounded size however many and however long they are. */
public final class Trajectories {
    static final int WINDOW_ROWS = 1 << 17;

    private static final List<Coefficient> START =
            List.of(Coefficient.X0, Coefficient.Y0, Coefficient.Z0, Coefficient.VX0, Coefficient.VY0, Coefficient.VZ0);

    private Trajectories() {}

    /** The state after each body's last step, in the order of {@link Samples#STATE}. */
    public static List<Field> finalState(Engine engine, Bodies bodies) {
        double[][] states = new double[START.size()][bodies.size()];
        engine.record(
                bodies.with(Coefficient.EVERY, bodies.get(Coefficient.STEPS)),
                IntStream.range(0, bodies.size()).toArray(),
                states);
        return Arrays.stream(states)
                .map(values -> new Field(bodies.shape(), values))
                .toList();
    }

    static void record(Engine engine, Bodies bodies, int[] cells, Consumer<Samples> sink) {
        Shape list = new Shape(cells.length);
        double[] steps =
                bodies.get(Coefficient.STEPS).pick(bodies.shape(), cells).spread(list);
        double[] every =
                bodies.get(Coefficient.EVERY).pick(bodies.shape(), cells).spread(list);
        for (int from = 0, to; from < cells.length; from = to) {
            long rows = 1L + strides(steps[from], every[from]);
            for (to = from + 1; to < cells.length && rows + 1 + strides(steps[to], every[to]) <= WINDOW_ROWS; to++) {
                rows += 1 + strides(steps[to], every[to]);
            }
            int[] group = Arrays.copyOfRange(cells, from, to);
            if (rows <= WINDOW_ROWS) {
                sink.accept(window(engine, bodies.pick(group), group, 0));
            } else {
                recordInLegs(engine, bodies.pick(group), group, sink);
            }
        }
    }

    private static int strides(double steps, double every) {
        return (int) Math.ceil(steps / every);
    }

    /** Motion depends on nothing but the state and the burn, so a leg can start from the last sample of the one before. */
    private static void recordInLegs(Engine engine, Bodies body, int[] cell, Consumer<Samples> sink) {
        long steps = (long) body.get(Coefficient.STEPS).max();
        long legSteps = (WINDOW_ROWS - 1) * (long) body.get(Coefficient.EVERY).max();
        Bodies leg = body;
        for (long done = 0; done < steps; done += legSteps) {
            Samples samples = window(
                    engine,
                    leg.with(Coefficient.STEPS, Field.constant((double) Math.min(legSteps, steps - done))),
                    cell,
                    done);
            for (int i = 0; i < START.size(); i++) {
                leg = leg.with(START.get(i), Field.constant(samples.states[i][samples.size() - 1]));
            }
            for (Coefficient edge : List.of(Coefficient.BURN_START, Coefficient.BURN_STOP)) {
                leg = leg.with(edge, leg.get(edge).map(step -> Math.max(0, step - (double) legSteps)));
            }
            sink.accept(samples);
        }
    }

    /** The start is a sample too, unless it only repeats the end of an earlier leg. */
    private static Samples window(Engine engine, Bodies bodies, int[] cells, long stepsBefore) {
        int startRows = stepsBefore == 0 ? 1 : 0;
        double[] steps = bodies.get(Coefficient.STEPS).spread(bodies.shape());
        double[] every = bodies.get(Coefficient.EVERY).spread(bodies.shape());
        int[] firstRows = new int[cells.length];
        int rows = 0;
        for (int body = 0; body < cells.length; body++) {
            firstRows[body] = rows + startRows;
            rows = firstRows[body] + strides(steps[body], every[body]);
        }
        Samples samples = new Samples(rows);
        engine.record(bodies, firstRows, samples.states);
        for (int body = 0; body < cells.length; body++) {
            int strides = strides(steps[body], every[body]);
            Arrays.fill(samples.cells, firstRows[body] - startRows, firstRows[body] + strides, cells[body]);
            for (int i = 0; i < strides; i++) {
                samples.steps[firstRows[body] + i] =
                        (double) stepsBefore + Math.min(steps[body], (i + 1) * every[body]);
            }
        }
        for (int i = 0; startRows > 0 && i < START.size(); i++) {
            double[] starts = bodies.get(START.get(i)).spread(bodies.shape());
            for (int body = 0; body < cells.length; body++) {
                samples.states[i][firstRows[body] - 1] = starts[body];
            }
        }
        return samples;
    }
}
