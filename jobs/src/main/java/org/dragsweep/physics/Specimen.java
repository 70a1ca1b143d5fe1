package org.dragsweep.physics;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.dragsweep.ir.Calculator;

/**
 * One of a sweep's bodies, for the host to work with.
 *
 * @param inputs by name: its parameters, and its {@link #WALLS} if a rule is to be tried on it
 */
public record Specimen(Map<String, Double> inputs) {
    static final Set<Coefficient> WALLS =
            Set.of(Coefficient.FLOOR, Coefficient.LEFT, Coefficient.RIGHT, Coefficient.REBOUND);

    double get(String parameter) {
        return Objects.requireNonNull(inputs.get(Model.input(parameter)));
    }

    public Calculator.Sheet sheet(Calculator calculator) {
        return calculator
                .sheet()
                .given(input ->
                        Objects.requireNonNull(inputs.get(calculator.inputs().get(input))));
    }
}
