package org.dragsweep.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dragsweep.ir.Calculator;
import org.dragsweep.ir.Graph;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Rewriter;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Tangent;
import org.dragsweep.ir.Type;
import org.dragsweep.model.Precision;

/**
 * A function of the state with its Jacobian, in double, for the host to work with. It covers the parts of the state that can move.
 *
 * @param parts their places among x, y, z, vx, vy, vz and what a rule keeps
 * @param start takes no arguments, and gives their first values
 * @param function takes them, and gives a value for each, and then the Jacobian row by row
 */
public record Linearisation(List<Integer> parts, Calculator start, Calculator function) {
    /** The name of the input that is 1 if the thrust is on. */
    public static final String BURNING = "burning at the end";

    /** The rate of change: (v, a), or a plain rule's own. Nothing if that depends on the time. */
    static Optional<Linearisation> ofForces(Variant variant) {
        return of(
                variant,
                start -> {
                    State rates = TrueRates.at(start, variant.stepper());
                    return new Step(
                            rates.p(), rates.v(), List.of(), start.h().graph().truth(false));
                },
                true);
    }

    /** The state after a step. Nothing if that depends on the time, or on a kept condition. */
    static Optional<Linearisation> ofStep(Variant variant) {
        return of(variant, variant.stepper().method()::step, false);
    }

    private static Optional<Linearisation> of(Variant variant, Function<Start, Step> function, boolean isRate) {
        Terms terms = new Terms(
                "",
                new Variant(
                        variant.stepper(),
                        Precision.F64,
                        variant.law(),
                        variant.terms(),
                        variant.model(),
                        Optional.empty()));
        Graph graph = terms.program.graph();
        State unknown = State.unknown(graph);
        State state = unknown.moved(
                terms.carry("p", terms.get(Coefficient.X0, Coefficient.Y0, Coefficient.Z0)),
                terms.carry("v", terms.get(Coefficient.VX0, Coefficient.VY0, Coefficient.VZ0)),
                unknown.t());
        Node h = terms.get(Coefficient.H);
        Forces.Everywhere forces = Forces.of(
                variant.model(), variant.law(), graph.input(BURNING, Type.F64).above(0));
        Step step = function.apply(new Start(variant.model(), state, h, h, forces, ""));
        Rewriter atFirst =
                new Rewriter(node -> node.equals(state.t()) || node.equals(state.n()) ? terms.nothing() : null);
        step.kept().forEach(kept -> terms.carry(kept.variable().name(), atFirst.apply(kept.first())));

        List<Node> all = terms.carried;
        Stage stage = Stage.NOTHING;
        for (int i = 0; i < all.size(); i++) {
            stage = stage.set(
                    all.get(i),
                    isRate ? all.get(i).plus(step.parts().get(i)) : step.parts().get(i));
        }
        Map<Node, Node> still = terms.program.still(stage);
        List<Integer> parts = IntStream.range(0, all.size())
                .filter(i -> !still.containsKey(all.get(i)))
                .boxed()
                .toList();
        List<Node> moving = parts.stream().map(all::get).toList();
        List<Node> values = parts.stream()
                .map(step.parts()::get)
                .map(new Rewriter(still::get))
                .toList();
        List<Node> read = Graph.cone(values);
        if (read.contains(state.t())
                || read.contains(state.n())
                || moving.stream().anyMatch(part -> part.type() == Type.BOOL)) {
            return Optional.empty();
        }
        List<Tangent> columns = moving.stream().map(Tangent::along).toList();
        List<Node> results = new ArrayList<>(values);
        values.forEach(value -> columns.forEach(column -> results.add(column.of(value))));
        return Optional.of(new Linearisation(
                parts,
                new Calculator(
                        List.of(), moving.stream().map(terms.program::atStart).toList()),
                new Calculator(moving, results)));
    }

    public boolean isPosition(int index) {
        return parts.get(index) < 3;
    }
}
