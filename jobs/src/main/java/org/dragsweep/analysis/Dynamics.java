package org.dragsweep.analysis;

import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.DragLaw;
import org.dragsweep.physics.Bodies;
import org.dragsweep.physics.Coefficient;
import org.dragsweep.physics.Model;
import org.dragsweep.sweep.Configurations;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Quantities;

/** The {@link Coefficients} of a box of configurations, worked out in double. */
public final class Dynamics {
    final Configurations configurations;
    final Field h;
    final Field steps;
    final Field b;
    final Field k;
    final Field gravity;
    final Field lift;

    public Dynamics(Configurations configurations) {
        this.configurations = configurations;
        this.h = configurations.get(Parameter.DT);
        this.steps = configurations.get(Parameter.STEPS);
        this.b = configurations.get(Parameter.B);
        this.k = configurations.get(Quantities.QUADRATIC_DRAG);
        this.gravity = configurations.get(Quantities.GRAVITY);
        this.lift = configurations.get(Coefficients.LIFT);
    }

    private Coefficients coefficients() {
        return Coefficients.written(
                configurations.inPlay(), configurations.precision(), configurations.dragLaw(), model());
    }

    Model model() {
        return configurations.definitions().model();
    }

    boolean isPlain() {
        return model().isPlain();
    }

    /** Some parameters, as scripts read them. */
    Map<String, Field> named(Predicate<String> read) {
        return model().parameters().stream()
                .filter(read)
                .map(Model::input)
                .collect(Collectors.toMap(
                        input -> input,
                        input -> configurations.get(configurations.definitions().reading(input))));
    }

    private Bodies bare(DragLaw law, Shape shape) {
        return new Bodies(configurations.stepper(), configurations.precision(), law, model(), shape);
    }

    /** Bodies with these configurations' drag, a step, and nothing else yet. */
    Bodies dragged(DragLaw law, Shape shape, Field step) {
        Set<Coefficient> terms = coefficients().terms().keySet();
        return bare(law, shape)
                .withIf(terms.contains(Coefficient.B), Coefficient.B, b)
                .withIf(terms.contains(Coefficient.K), Coefficient.K, k)
                .with(Coefficient.H, step);
    }

    /** The configurations as the programs take them. */
    public Bodies bodies() {
        return bare(configurations.dragLaw(), configurations.shape())
                .with(coefficients().terms(), configurations.tabulator()::get)
                .with(named(name -> true));
    }

    Field launchSize() {
        return configurations.get(coefficients().launchSize());
    }

    /** 1 where the thrust is on in the last planned step. */
    Field burnsAtEnd() {
        return configurations.get(coefficients().burnsAtEnd);
    }

    Field lastPush() {
        return configurations.get(coefficients().lastPush());
    }
}
