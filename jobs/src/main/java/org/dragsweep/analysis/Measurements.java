package org.dragsweep.analysis;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.engine.Outcome;
import org.dragsweep.engine.Symptom;
import org.dragsweep.engine.Thresholds;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Column;
import org.dragsweep.model.Precision;
import org.dragsweep.model.Regime;

/** Turns the outcomes of flights into regimes and measurements. */
final class Measurements {
    private Measurements() {}

    /** What an engine must hand back for these columns. On a GPU the rest need not cross the bus. */
    static Set<Outcome> outcomesFor(Set<Column> columns) {
        Set<Outcome> outcomes = EnumSet.of(Outcome.SYMPTOMS);
        columns.forEach(column -> outcomes.addAll(sources(column)));
        return outcomes;
    }

    private static List<Outcome> sources(Column column) {
        return switch (column) {
            case REGIME -> List.of(Outcome.SYMPTOMS);
            case STEPS_RUN -> List.of(Outcome.STEPS_RUN);
            case FINAL_X -> List.of(Outcome.X);
            case FINAL_Y -> List.of(Outcome.Y);
            case FINAL_Z -> List.of(Outcome.Z);
            case FINAL_VX -> List.of(Outcome.VX);
            case FINAL_VY -> List.of(Outcome.VY);
            case FINAL_VZ -> List.of(Outcome.VZ);
            case AMPLIFICATION -> List.of(Outcome.SUM_AB, Outcome.SUM_AA);
            case REVERSALS -> List.of(Outcome.REVERSALS);
            case BOUNCES -> List.of(Outcome.BOUNCES);
            case MAX_SPEED -> List.of(Outcome.TOP_SPEED2);
            case ENERGY_GAIN -> List.of(Outcome.ENERGY_GAIN);
            case GAINS_ENERGY -> List.of(Outcome.ENERGY_GAIN, Outcome.TOP_SPEED2);
            case LATE_HEIGHT -> List.of(Outcome.LATE_Z, Outcome.SYMPTOMS);
            default -> List.of();
        };
    }

    /** Those of the columns that come from the flight itself. */
    static Map<Column, Field> of(Dynamics dynamics, Bodies bodies, Map<Outcome, Field> outcomes, Set<Column> columns) {
        Precision precision = bodies.precision();
        Map<Column, Field> measured = new EnumMap<>(Column.class);
        for (Column column : columns) {
            List<Field> sources = sources(column).stream().map(outcomes::get).toList();
            if (sources.isEmpty()) {
                continue;
            }
            Field first = sources.get(0);
            measured.put(
                    column,
                    switch (column) {
                        case REGIME ->
                            Field.of(
                                    first,
                                    dynamics.comparesStretches(),
                                    (s, compares) -> regime(s, compares == 1).ordinal());
                        case AMPLIFICATION ->
                            Field.of(first, sources.get(1), (ab, aa) -> Double.isFinite(aa) ? ab / aa : Double.NaN);
                        case MAX_SPEED -> first.map(speed2 -> precision.round(Math.sqrt(speed2)));
                        case GAINS_ENERGY ->
                            Field.of(
                                    first,
                                    sources.get(1),
                                    (gain, speed2) -> gain > Thresholds.NOTICEABLE * speed2 / 2 ? 1 : 0);
                        case LATE_HEIGHT ->
                            Field.of(
                                    first,
                                    sources.get(1),
                                    bodies.get(Coefficient.FLOOR),
                                    (z, symptoms, floor) -> Symptom.ESCAPED.isIn(symptoms) || Double.isInfinite(floor)
                                            ? Double.NaN
                                            : precision.round(z - floor));
                        default -> first;
                    });
        }
        return measured;
    }

    private static Regime regime(double symptoms, boolean comparesStretches) {
        if (Symptom.ESCAPED.isIn(symptoms)) {
            return Regime.DIVERGED;
        }
        if (Symptom.GREW.isIn(symptoms) || (comparesStretches && Symptom.SWELLED.isIn(symptoms))) {
            return Regime.UNSTABLE;
        }
        if (Symptom.STALLED.isIn(symptoms)) {
            return Regime.STALLED;
        }
        return Symptom.REVERSED.isIn(symptoms) ? Regime.RINGING : Regime.STABLE;
    }
}
