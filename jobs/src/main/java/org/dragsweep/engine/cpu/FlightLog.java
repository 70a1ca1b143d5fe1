package org.dragsweep.engine.cpu;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Outcome;
import org.dragsweep.engine.Symptom;
import org.dragsweep.engine.Thresholds;
import org.dragsweep.engine.cpu.wide.Lanes;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.Precision;

/** Collects the outcomes of a batch's flights from the lanes in which they end. */
final class FlightLog {
    private static final Map<Outcome, Slot> COPIED = new EnumMap<>(Map.of(
            Outcome.X, Slot.X,
            Outcome.Y, Slot.Y,
            Outcome.Z, Slot.Z,
            Outcome.VX, Slot.VX,
            Outcome.VY, Slot.VY,
            Outcome.VZ, Slot.VZ,
            Outcome.TOP_SPEED2, Slot.TOP_SPEED2,
            Outcome.LATE_Z, Slot.LATE_Z));

    private static final Map<Outcome, Slot> SUMMED = new EnumMap<>(Map.of(
            Outcome.SUM_AA, Slot.SUM_AA,
            Outcome.SUM_AB, Slot.SUM_AB,
            Outcome.REVERSALS, Slot.REVERSALS,
            Outcome.BOUNCES, Slot.BOUNCES));

    private final Shape shape;
    private final Precision precision;
    private final boolean lift;
    private final Lanes lanes;
    private final int[] bodyIn;
    private final Map<Outcome, double[]> columns = new EnumMap<>(Outcome.class);

    FlightLog(Bodies bodies, Block block, Set<Outcome> wanted) {
        this.shape = bodies.shape();
        this.precision = bodies.precision();
        this.lift = bodies.uses(Coefficient.LIFT);
        this.lanes = block.lanes;
        this.bodyIn = block.bodyIn;
        Set<Outcome> kept = EnumSet.of(Outcome.SYMPTOMS, Outcome.STEPS_RUN, Outcome.REVERSALS);
        kept.addAll(wanted);
        kept.forEach(outcome -> columns.put(outcome, new double[bodies.size()]));
    }

    void addUpEpoch(int from, int to) {
        SUMMED.forEach((outcome, slot) -> {
            double[] totals = columns.get(outcome);
            for (int lane = from; totals != null && lane < to; lane++) {
                totals[bodyIn[lane]] += lanes.get(slot, lane);
            }
            lanes.fill(slot, from, to, 0);
        });
    }

    void finish(int from, int to, int stepsRun, boolean escaped) {
        addUpEpoch(from, to);
        COPIED.forEach((outcome, slot) -> {
            double[] column = columns.get(outcome);
            if (column != null) {
                lanes.scatter(slot, from, to, column, bodyIn);
            }
        });
        double[] gains = columns.get(Outcome.ENERGY_GAIN);
        for (int lane = from; gains != null && lane < to; lane++) {
            gains[bodyIn[lane]] =
                    precision.round(lanes.get(Slot.TOP_ENERGY, lane) - lanes.get(Slot.START_ENERGY, lane));
        }
        double[] steps = column(Outcome.STEPS_RUN);
        double[] symptoms = column(Outcome.SYMPTOMS);
        double[] reversals = column(Outcome.REVERSALS);
        for (int lane = from; lane < to; lane++) {
            int body = bodyIn[lane];
            steps[body] = stepsRun;
            symptoms[body] = escaped ? Symptom.ESCAPED.bit() : symptoms(lane, reversals[body] > 0);
        }
    }

    private int symptoms(int lane, boolean reversed) {
        return (lanes.get(Slot.GREW, lane) != 0 ? Symptom.GREW.bit() : 0)
                | (lift && swelled(lane) ? Symptom.SWELLED.bit() : 0)
                | (lanes.get(Slot.STALLED, lane) != 0 ? Symptom.STALLED.bit() : 0)
                | (reversed ? Symptom.REVERSED.bit() : 0);
    }

    private boolean swelled(int lane) {
        double allowed =
                (1 + Thresholds.NOTICEABLE) * lanes.get(Slot.EARLIER_PEAK_AA, lane) + lanes.get(Slot.NOISE2, lane);
        return lanes.get(Slot.PUT_BACK, lane) == 0 && lanes.get(Slot.PEAK_AA, lane) > allowed;
    }

    private double[] column(Outcome outcome) {
        return Objects.requireNonNull(columns.get(outcome));
    }

    Map<Outcome, Field> outcomes() {
        Map<Outcome, Field> outcomes = new EnumMap<>(Outcome.class);
        columns.forEach((outcome, values) -> outcomes.put(outcome, new Field(shape, values).compact()));
        return outcomes;
    }
}
