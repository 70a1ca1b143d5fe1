package org.dragsweep.model;

import static org.dragsweep.model.Attribute.Type.BIGINT;
import static org.dragsweep.model.Attribute.Type.BOOLEAN;
import static org.dragsweep.model.Attribute.Type.DOUBLE;
import static org.dragsweep.model.Attribute.Type.VARCHAR;

import java.util.List;
import org.objectweb.asm.Type;

/** What is found out about a configuration: the columns of {@code results} that follow the parameters. */
public enum Column implements Attribute {
    REGIME(VARCHAR, "", "the verdict: stable, ringing, stalled, unstable or diverged"),
    STEPS_RUN(BIGINT, "", "completed steps"),
    FINAL_X(DOUBLE, "m", "the last x"),
    FINAL_Y(DOUBLE, "m", "the last y"),
    FINAL_Z(DOUBLE, "m", "the last z"),
    FINAL_VX(DOUBLE, "m/s", "the last velocity along x"),
    FINAL_VY(DOUBLE, "m/s", "the last velocity along y"),
    FINAL_VZ(DOUBLE, "m/s", "the last velocity along z"),
    AMPLIFICATION(DOUBLE, "", "the factor that a step applies to the acceleration, by least squares"),
    REVERSALS(BIGINT, "", "steps in which the acceleration reversed"),
    BOUNCES(BIGINT, "", "put-backs that did not follow a touch"),
    MAX_SPEED(DOUBLE, "m/s", "the greatest speed, the start included"),
    ENERGY_GAIN(DOUBLE, "J/kg", "the greatest rise of the energy over its start, less the work of thrust"),
    GAINS_ENERGY(BOOLEAN, "", "energy_gain passes 1% of max_speed²/2"),
    LATE_HEIGHT(DOUBLE, "m", "the greatest z - radius in the last quarter; NULL with no floor, or if diverged"),
    LAUNCH_STIFFNESS(DOUBLE, "", "(b + k size(v0)) dt; above 2 an Euler throw blows up"),
    TERMINAL_SPEED(DOUBLE, "m/s", "the true terminal speed; NULL with lift or no drag"),
    STIFFNESS(DOUBLE, "", "λ dt, the drag's rate at terminal speed times the step"),
    THEORY_AMPLIFICATION(DOUBLE, "", "the step's derivative at terminal speed"),
    THEORY_REGIME(VARCHAR, "", "the regime that theory_amplification predicts"),
    CHECK_EXACT_FALL(BOOLEAN, "", "a fall from rest stays within g dt / 2 of the exact one"),
    FALL_MAX_MISS(DOUBLE, "m/s", "that fall's greatest miss"),
    FALL_END_MISS(DOUBLE, "m/s", "that fall's last miss"),
    CHECK_STIFF(BOOLEAN, "", "that fall never slows, nor passes terminal speed"),
    OVERSHOOT(DOUBLE, "", "how far it passes terminal speed, as a fraction of it"),
    CHECK_ORDER(BOOLEAN, "", "halving the step shrinks the miss as the stepper's order says"),
    OBSERVED_ORDER(DOUBLE, "", "log2 of the last ratio of misses"),
    CHECK_LIMITS(BOOLEAN, "", "a step is right with no drag, and keeps terminal speed"),
    CHECK_SPACE(BOOLEAN, "", "a thrown body only nears the terminal velocity, and its axes are independent"),
    SPACE_MISS(DOUBLE, "m/s", "that body's last distance from the terminal velocity"),

    POSITION_ERROR(
            DOUBLE, "m", "with accuracy: the greatest distance from the true motion, over all the completed steps"),
    VELOCITY_ERROR(DOUBLE, "m/s", "with accuracy: the greatest miss of the true velocity, likewise"),
    RELATIVE_ERROR(DOUBLE, "", "with accuracy: position_error over the true motion's greatest displacement"),
    LYAPUNOV(DOUBLE, "1/s", "with dynamics: the step's largest Lyapunov exponent, over the second half of the run"),
    PERIOD(
            BIGINT,
            "",
            "with dynamics: the least number of steps, up to 64, after which the velocity repeats at the end"),
    BLAME(VARCHAR, "", "with own forces or steppers: what made the run diverge: step, model or solver");

    public static final List<Column> ALL = List.of(values());

    /** Those that come from the flight itself. */
    public static final List<Column> MEASURED = List.of(
            REGIME,
            STEPS_RUN,
            FINAL_X,
            FINAL_Y,
            FINAL_Z,
            FINAL_VX,
            FINAL_VY,
            FINAL_VZ,
            AMPLIFICATION,
            REVERSALS,
            BOUNCES,
            MAX_SPEED,
            ENERGY_GAIN,
            GAINS_ENERGY,
            LATE_HEIGHT);

    /** Those that {@code accuracy} adds. */
    public static final List<Column> ERRORS = List.of(POSITION_ERROR, VELOCITY_ERROR, RELATIVE_ERROR);

    /** Those that {@code dynamics} adds. */
    public static final List<Column> DYNAMICS = List.of(LYAPUNOV, PERIOD);

    /** Those that {@code columns} chooses among. */
    public static final List<Column> CHOSEN = ALL.stream()
            .filter(column -> !ERRORS.contains(column) && !DYNAMICS.contains(column) && column != BLAME)
            .toList();

    private final Type type;
    private final String unit;
    private final String meaning;

    Column(Type type, String unit, String meaning) {
        this.type = type;
        this.unit = unit;
        this.meaning = meaning;
    }

    @Override
    public String label() {
        return Labelled.fold(name());
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public List<String> choices() {
        return type == VARCHAR
                ? Labelled.labels(this == BLAME ? List.of(Blame.values()) : List.of(Regime.values()))
                : List.of();
    }

    @Override
    public String unit() {
        return unit;
    }

    @Override
    public String meaning() {
        return meaning;
    }
}
