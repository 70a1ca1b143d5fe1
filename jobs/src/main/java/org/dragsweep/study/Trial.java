package org.dragsweep.study;

import java.util.Set;
import org.dragsweep.analysis.Evaluation;
import org.dragsweep.engine.Engine;
import org.dragsweep.model.Column;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Stepper;
import org.dragsweep.sweep.Box;
import org.dragsweep.sweep.Grid;

/**
 * One case run with one stepper and one step, under all its conditions: the launches, fluids and other axes of its sweep.
 *
 * @param worst the id of the condition that fared worst
 * @param error the greatest relative_error: infinite after a blow-up, and NaN if it was not measured or has no reference
 */
record Trial(Verdict verdict, long worst, double error) {
    /** A gain below this, about a millimetre of height, is the jitter that any body lying on a floor has. */
    private static final double VISIBLE_ENERGY = 0.01;

    private static final Set<Column> WANTED = Set.of(Column.STEPS_RUN, Column.ENERGY_GAIN, Column.GAINS_ENERGY);

    /** Errors are measured only if asked for, and only while every condition is safe. */
    static Trial run(Engine engine, Grid conditions, Stepper stepper, double dt, boolean accuracy) {
        Grid grid = conditions.with(Parameter.STEPPER, stepper.ordinal()).with(Parameter.DT, dt);
        Verdict verdict = Verdict.SAFE;
        long worst = 0;
        double stiffest = -1;
        double error = accuracy ? 0 : Double.NaN;
        for (Box box : grid.boxes(0, grid.size(), Grid.BOX_ROWS)) {
            Evaluation evaluation = new Evaluation(engine, box.configurations(), WANTED, Set.of());
            for (int cell = 0; cell < box.size(); cell++) {
                Verdict own = verdict(evaluation, cell);
                double stiffness = Math.max(
                        value(evaluation, Column.LAUNCH_STIFFNESS, cell), value(evaluation, Column.STIFFNESS, cell));
                if (own.compareTo(verdict) > 0 || (own == verdict && stiffness > stiffest)) {
                    verdict = own;
                    stiffest = stiffness;
                    worst = box.firstId() + cell;
                }
            }
            if (accuracy && verdict == Verdict.SAFE) {
                Accuracy.measure(evaluation);
                for (int cell = 0; cell < box.size(); cell++) {
                    error = Math.max(error, error(evaluation, cell));
                }
            }
        }
        return new Trial(verdict, worst, verdict == Verdict.SAFE ? error : Double.NaN);
    }

    /** A body that should lie still has no displacement to measure against, so it is judged by its verdict alone. */
    private static double error(Evaluation evaluation, int cell) {
        double miss = evaluation
                .get(Column.POSITION_ERROR)
                .at(evaluation.configurations().shape(), cell);
        return Double.isNaN(miss) ? miss : value(evaluation, Column.RELATIVE_ERROR, cell);
    }

    /** 0 for NULL. */
    private static double value(Evaluation evaluation, Column column, int cell) {
        double value = evaluation.get(column).at(evaluation.configurations().shape(), cell);
        return Double.isNaN(value) ? 0 : value;
    }

    private static Verdict verdict(Evaluation evaluation, int cell) {
        return switch (evaluation.regime(cell)) {
            case STABLE ->
                value(evaluation, Column.GAINS_ENERGY, cell) == 1
                                && value(evaluation, Column.ENERGY_GAIN, cell) > VISIBLE_ENERGY
                        ? Verdict.GAINS_ENERGY
                        : Verdict.SAFE;
            case RINGING -> Verdict.RINGING;
            case STALLED -> Verdict.STALLED;
            case UNSTABLE -> Verdict.UNSTABLE;
            case DIVERGED -> Verdict.DIVERGED;
        };
    }

    boolean isSafe() {
        return verdict == Verdict.SAFE;
    }
}
