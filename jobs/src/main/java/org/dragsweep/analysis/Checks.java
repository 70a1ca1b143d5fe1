package org.dragsweep.analysis;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.ProbeOutcome;
import org.dragsweep.engine.Thresholds;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.Check;
import org.dragsweep.model.Column;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Fall;
import org.dragsweep.model.Stepper;

/**
 * The five checks. Their probes feel only a configuration's drag, gravity, dt and steps, so they are run once for all
 * the configurations of a box that share those.
 */
final class Checks {
    private static final double THROW_X = 8;
    private static final double THROW_Y = -3;
    private static final double FREE_FALL_SPEED = 3;

    private static final int[] ORDER_STEPS = {25, 50, 100, 200};
    private static final double ORDER_STIFFNESS = 0.08;
    private static final double ORDER_TOLERANCE = 0.05;

    private final Engine engine;
    private final Dynamics dynamics;
    private final Stepper stepper;
    private final double epsilon;
    private final Field g;
    private final Field rate;

    /** NULL, as is the slack, where there is no drag. */
    private final Field terminal;

    private final Field slack;
    private final Map<Column, Field> columns = new EnumMap<>(Column.class);

    private Checks(Engine engine, Dynamics dynamics) {
        this.engine = engine;
        this.dynamics = dynamics;
        this.stepper = dynamics.configurations.stepper();
        this.epsilon = dynamics.configurations.precision().epsilon();
        this.g = dynamics.gravity.map(Math::abs);
        this.rate = Field.of(dynamics.b, dynamics.k, g, Fall::rate);
        this.terminal = Field.of(dynamics.b, rate, g, Fall::terminalSpeed);
        this.slack = Field.of(
                rate,
                dynamics.h,
                terminal,
                (lambda, h, speed) -> 4 * epsilon * (1 + lambda * h + 1 / (lambda * h)) * speed);
    }

    static Map<Column, Field> run(Engine engine, Dynamics dynamics, Set<Check> asked) {
        return asked.isEmpty() ? Map.of() : new Checks(engine, dynamics).run(asked);
    }

    private Map<Column, Field> run(Set<Check> asked) {
        if (asked.contains(Check.EXACT_FALL) || asked.contains(Check.STIFF) || asked.contains(Check.SPACE)) {
            Map<ProbeOutcome, Field> outcomes = engine.probe(fallingProbes(asked.contains(Check.SPACE)));
            Function<ProbeOutcome, Field> probe = outcome -> Objects.requireNonNull(outcomes.get(outcome));
            if (asked.contains(Check.EXACT_FALL)) {
                exactFall(probe);
            }
            if (asked.contains(Check.STIFF)) {
                stiff(probe);
            }
            if (asked.contains(Check.SPACE)) {
                space(probe);
            }
        }
        if (asked.contains(Check.ORDER)) {
            order();
        }
        if (asked.contains(Check.LIMITS)) {
            limits();
        }
        return columns;
    }

    private Bodies probes(DragLaw law, Field h, Field b, Field k, Field steps) {
        return new Bodies(stepper, dynamics.configurations.precision(), law, Shape.POINT)
                .withStep(h, b)
                .with(Coefficient.K, k)
                .with(Coefficient.GRAVITY, g)
                .with(Coefficient.STEPS, steps);
    }

    private Bodies fallingProbes(boolean thrown) {
        return probes(dynamics.configurations.dragLaw(), dynamics.h, dynamics.b, dynamics.k, dynamics.steps)
                .with(Coefficient.VX0, Field.constant(thrown ? THROW_X : 0))
                .with(Coefficient.VY0, Field.constant(thrown ? THROW_Y : 0))
                .with(Coefficient.TERMINAL, terminal.orElse(() -> Field.ZERO))
                .with(Coefficient.EXACT_G, g)
                .with(Coefficient.EXACT_RATE, rate)
                .with(Coefficient.EXACT_BEND, Field.of(rate, dynamics.b, (lambda, b) -> (lambda - b) / 2))
                .with(Coefficient.EXACT_STEP, Field.of(rate, dynamics.h, Fall::fadedTime));
    }

    /** The downward speed after some steps from a downward speed. On one axis the drag laws agree. */
    private Field speedAfter(int steps, Field from, Field h, Field b, Field k) {
        Bodies probes =
                probes(DragLaw.PER_AXIS, h, b, k, Field.constant(steps)).with(Coefficient.VZ0, from.map(w -> -w));
        return Trajectories.finalState(engine, probes).get(Samples.VZ).map(vz -> -vz);
    }

    private static double truth(boolean holds) {
        return holds ? 1 : 0;
    }

    /** A maximum passes over NaN, so it means nothing once the probe's last value is not finite. */
    private static Field whileFinite(Field maximum, Field last) {
        return Field.of(maximum, last, (value, end) -> Double.isFinite(end) ? value : Double.NaN);
    }

    private Field withDrag(Field verdict) {
        return Field.of(verdict, rate, (value, lambda) -> lambda == 0 ? Double.NaN : value);
    }

    private void exactFall(Function<ProbeOutcome, Field> probe) {
        Field last = probe.apply(ProbeOutcome.END_MISS);
        Field excess = whileFinite(probe.apply(ProbeOutcome.EXCESS_MISS), last);
        columns.put(
                Column.CHECK_EXACT_FALL,
                Field.of(excess, g, dynamics.h, (miss, gravity, h) -> truth(miss <= gravity * h / 2)));
        columns.put(Column.FALL_MAX_MISS, whileFinite(probe.apply(ProbeOutcome.MAX_MISS), last));
        columns.put(Column.FALL_END_MISS, last);
    }

    private void stiff(Function<ProbeOutcome, Field> probe) {
        Field fastest = whileFinite(probe.apply(ProbeOutcome.FASTEST), probe.apply(ProbeOutcome.END_MISS));
        Field holds = Field.of(
                fastest,
                probe.apply(ProbeOutcome.SLOWING),
                terminal,
                slack,
                (top, slowing, limit, allowed) -> truth(top - limit <= allowed && slowing <= allowed));
        columns.put(Column.CHECK_STIFF, withDrag(holds));
        columns.put(Column.OVERSHOOT, Field.of(fastest, terminal, (top, limit) -> Math.max(0, (top - limit) / limit)));
    }

    private void space(Function<ProbeOutcome, Field> probe) {
        Field last = probe.apply(ProbeOutcome.END_DISTANCE);
        boolean perAxis = dynamics.configurations.dragLaw() == DragLaw.PER_AXIS;
        Field holds = Field.of(
                whileFinite(probe.apply(ProbeOutcome.RETREAT), last),
                slack,
                probe.apply(ProbeOutcome.PARTED),
                dynamics.k,
                (retreat, allowed, parted, k) -> truth(retreat <= allowed && (parted == 0 || (!perAxis && k != 0))));
        columns.put(Column.CHECK_SPACE, withDrag(holds));
        columns.put(Column.SPACE_MISS, withDrag(last));
    }

    private void order() {
        Field time = Field.of(dynamics.h, rate, (h, lambda) -> ORDER_STEPS[0] * Math.min(h, ORDER_STIFFNESS / lambda));
        Field exact = Field.of(dynamics.b, rate, g, time, Fall::speed);
        Field[] misses = new Field[ORDER_STEPS.length];
        for (int i = 0; i < misses.length; i++) {
            int steps = ORDER_STEPS[i];
            Field stepped = speedAfter(steps, Field.ZERO, time.map(t -> t / steps), dynamics.b, dynamics.k);
            misses[i] = Field.of(stepped, exact, (w, truth) -> Math.abs(w - truth));
        }
        Field expected = dynamics.b.map(b -> 1 << stepper.order(b));
        Field holds = Field.constant(1);
        Field least = misses[0];
        for (int i = 1; i < misses.length; i++) {
            holds = Field.of(
                    holds,
                    misses[i - 1],
                    misses[i],
                    expected,
                    (before, coarse, fine, ratio) ->
                            truth(before == 1 && Math.abs(coarse / fine - ratio) <= ORDER_TOLERANCE * ratio));
            least = Field.of(least, misses[i], Math::min);
        }
        Field verdict = Field.of(
                holds,
                least,
                exact,
                (value, miss, w) -> miss == 0 || miss < Thresholds.NOISE_EPSILONS * epsilon * w ? Double.NaN : value);
        columns.put(Column.CHECK_ORDER, verdict);
        columns.put(
                Column.OBSERVED_ORDER,
                Field.of(
                        verdict,
                        misses[2],
                        misses[3],
                        (judged, coarse, fine) ->
                                Double.isNaN(judged) ? Double.NaN : StrictMath.log(coarse / fine) / StrictMath.log(2)));
    }

    private void limits() {
        Field free = speedAfter(1, Field.constant(FREE_FALL_SPEED), dynamics.h, Field.ZERO, Field.ZERO);
        Field fallsFreely = Field.of(free, g, dynamics.h, (w, gravity, h) -> {
            double expected = FREE_FALL_SPEED + gravity * h;
            return truth(Math.abs(w - expected) <= 2 * epsilon * expected);
        });
        Field settled = speedAfter(1, terminal.orElse(() -> Field.ZERO), dynamics.h, dynamics.b, dynamics.k);
        columns.put(
                Column.CHECK_LIMITS,
                Field.of(
                        fallsFreely,
                        settled,
                        terminal,
                        slack,
                        (first, w, limit, allowed) ->
                                truth(first == 1 && (Double.isNaN(limit) || Math.abs(w - limit) <= allowed))));
    }
}
