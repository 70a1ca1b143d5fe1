package org.dragsweep.physics;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.dragsweep.ir.Calculator;

/**
 * One of a sweep's bodies, to try a rule on.
 *
 * @param inputs its parameters and its {@link #WALLS}, by the names of their inputs
 */
public record Specimen(Map<String, Double> inputs) {
    static final Set<Coefficient> WALLS =
            Set.of(Coefficient.FLOOR, Coefficient.LEFT, Coefficient.RIGHT, Coefficient.REBOUND);

    double get(String parameter) {
        return Objects.requireNonNull(inputs.get(Model.input(parameter)));
    }

    Calculator.Sheet sheet(Calculator calculator) {
        return calculator
                .sheet()
                .given(input ->
                        Objects.requireNonNull(inputs.get(calculator.inputs().get(input))));
    }
}
