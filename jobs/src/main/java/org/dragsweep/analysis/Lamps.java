package org.dragsweep.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.Thresholds;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.Check;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Fall;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Precision;
import org.dragsweep.model.Stepper;

/** The five lamps of {@code dragsweep verify}: fixed falls whose right answers are known. */
public final class Lamps {
    /** The outcome of one check, with what was measured in words. */
    public record Lamp(Check check, String title, boolean green, String detail) {}

    private static final double G = Parameter.G.defaultValue();
    private static final int STEPS = 1200;

    private final Engine engine;
    private final Stepper stepper;
    private final Precision precision;

    public Lamps(Engine engine, Stepper stepper, Precision precision) {
        this.engine = engine;
        this.stepper = stepper;
        this.precision = precision;
    }

    public List<Lamp> light() {
        return List.of(exactFall(), stiff(), order(), limits(), space());
    }

    private Lamp exactFall() {
        double b = 0.5;
        double dt = 0.01;
        double[] speeds = fall(b, dt, STEPS, 0);
        double greatest = 0;
        double last = 0;
        for (int n = 0; n <= STEPS; n++) {
            last = Math.abs(speeds[n] - Fall.speed(b, b, G, n * dt));
            greatest = Math.max(greatest, last);
        }
        return new Lamp(
                Check.EXACT_FALL,
                "exact fall",
                greatest <= G * dt / 2 && last <= 0.01,
                "misses by " + Numbers.rounded(greatest, 6) + " m/s at most, and by " + Numbers.rounded(last, 6)
                        + " at 12 s, at speed " + Numbers.rounded(speeds[STEPS], 9));
    }

    private Lamp stiff() {
        String title = "stable however stiff";
        for (double[] body : new double[][] {{0.5, 2}, {0.5, 10}, {100, 1}}) {
            double[] speeds = fall(body[0], body[1], STEPS, 0);
            for (int n = 1; n <= STEPS; n++) {
                boolean slows = !(speeds[n] >= speeds[n - 1]);
                if (slows || speeds[n] > G / body[0] * 1.00000024) {
                    return new Lamp(
                            Check.STIFF,
                            title,
                            false,
                            "with b·dt = " + Numbers.exact(body[0] * body[1]) + ", step " + n
                                    + (slows ? " slows the fall" : " passes terminal speed"));
                }
            }
        }
        return new Lamp(Check.STIFF, title, true, "never slows, nor passes terminal speed, up to b·dt = 100");
    }

    private Lamp order() {
        double b = 2;
        double[] misses = IntStream.of(25, 50, 100, 200)
                .mapToDouble(n -> Math.abs(fall(b, 1.0 / n, n, 0)[n] - Fall.speed(b, b, G, 1)))
                .toArray();
        int order = stepper.order(b);
        double ratio = 1 << order;
        String title = order == 1 ? "first order" : "order " + order;
        String detail = "misses "
                + Arrays.stream(misses)
                        .mapToObj(miss -> Numbers.rounded(miss, 6))
                        .collect(Collectors.joining(", "));
        // Misses that are lost in rounding have no order. The first must then be close to rounding too.
        double noise = Thresholds.NOISE_EPSILONS * precision.epsilon() * G / b;
        boolean green = IntStream.range(1, misses.length)
                .allMatch(i -> Math.abs(misses[i - 1] / misses[i] - ratio) <= 0.05 * ratio
                        || (misses[i] < noise && misses[i - 1] < ratio * noise));
        return new Lamp(
                Check.ORDER, title, green, detail + (misses[misses.length - 1] < noise ? " (down to rounding)" : ""));
    }

    private Lamp limits() {
        double free = Math.abs(fall(0, 0.1, 1, 3)[1] / (3 + G * 0.1) - 1);
        double terminal = G / 0.5;
        double settled = DoubleStream.of(0.01, 0.3, 10)
                .map(dt -> Math.abs(fall(0.5, dt, 1, terminal)[1] / terminal - 1))
                .max()
                .orElseThrow();
        return new Lamp(
                Check.LIMITS,
                "free fall, and at rest",
                free <= 2.4e-7 && settled <= 1.2e-7,
                "off by " + Numbers.rounded(free, 2) + " of the speed with no drag, and by "
                        + Numbers.rounded(settled, 2) + " at terminal speed");
    }

    private Lamp space() {
        double b = 0.5;
        double dt = 0.05;
        double[][] together = velocities(b, dt, STEPS, G, 8, -3, 0);
        boolean independent = Arrays.equals(together[0], velocities(b, dt, STEPS, 0, 8, 0, 0)[0])
                && Arrays.equals(together[1], velocities(b, dt, STEPS, 0, 0, -3, 0)[1])
                && Arrays.equals(together[2], velocities(b, dt, STEPS, G, 0, 0, 0)[2]);
        double miss = DragLaw.VECTOR.greatestSize(together[0][STEPS], together[1][STEPS], together[2][STEPS] + G / b);
        return new Lamp(
                Check.SPACE,
                "in space",
                independent && miss <= 1e-3,
                (independent ? "each axis equals" : "an axis differs from") + " its own run; ends "
                        + Numbers.rounded(miss, 2) + " m/s from the terminal velocity");
    }

    /** The downward speed at each step. */
    private double[] fall(double b, double dt, int steps, double speed) {
        return Arrays.stream(velocities(b, dt, steps, G, 0, 0, -speed)[2])
                .map(vz -> -vz)
                .toArray();
    }

    private double[][] velocities(double b, double dt, int steps, double g, double vx, double vy, double vz) {
        Bodies body = new Bodies(stepper, precision, DragLaw.VECTOR, Shape.POINT)
                .withStep(Field.constant(dt), Field.constant(b))
                .with(Coefficient.GRAVITY, Field.constant(g))
                .with(Coefficient.VX0, Field.constant(vx))
                .with(Coefficient.VY0, Field.constant(vy))
                .with(Coefficient.VZ0, Field.constant(vz))
                .with(Coefficient.STEPS, Field.constant(steps))
                .with(Coefficient.EVERY, Field.constant(1));
        double[][] velocities = new double[3][];
        Trajectories.record(
                engine,
                body,
                new int[] {0},
                samples -> Arrays.setAll(
                        velocities, axis -> samples.state(Samples.VX + axis).values()));
        return velocities;
    }
}
