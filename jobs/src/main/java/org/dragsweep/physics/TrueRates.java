package org.dragsweep.physics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.dragsweep.ir.Calculator;
import org.dragsweep.ir.Graph;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Rewriter;
import org.dragsweep.ir.Seam;
import org.dragsweep.ir.Type;
import org.dragsweep.model.Cache;
import org.dragsweep.model.DragLaw;

/**
 * How p and v change in a stepper's true motion, for a reference to integrate: by the sweep's forces, or by a plain rule's own. Each
 * calculator takes x, y, z, vx, vy, vz, t, and 1 if the thrust is on.
 *
 * @param free gives the six rates
 * @param seams where they are not smooth, inner ones first
 * @param held also takes the offset and the slope of each seam's side, and gives the rates as that side would have them everywhere
 * @param places takes the same, and gives the value that each seam looks at
 * @param onlyMoves whether v is just the rate of p, and has no rate of its own
 */
public record TrueRates(Calculator free, List<Seam> seams, Calculator held, Calculator places, boolean onlyMoves) {
    private static final Cache<List<?>, Optional<TrueRates>> WRITTEN = new Cache<>(64);
    private static final Cache<List<?>, Boolean> TIMED = new Cache<>(64);

    /** Whether a stepper has a true motion: a limit, under forces that do not depend on the step's number. */
    public static boolean hasTrueMotion(Model model, Stepper stepper) {
        return stepper.limit()
                .filter(limit -> model.isPlain()
                        || TIMED.get(List.of(model, limit), () -> {
                            Start start = Start.unknown(model, new Graph());
                            return !Graph.cone(limit.method().step(start).parts())
                                    .contains(start.state().n());
                        }))
                .isPresent();
    }

    /** For a stepper that has a true motion. There are none if it is its own limit. */
    public static Optional<TrueRates> of(Model model, DragLaw law, Stepper stepper) {
        Stepper limit = stepper.limit().orElseThrow();
        return WRITTEN.get(
                List.of(model, law, limit),
                () -> stepper.isOwnLimit() ? Optional.empty() : Optional.of(write(model, law, limit)));
    }

    /** Whether a stepper is a plain rule with physics of its own, whose rates take the place of the forces'. */
    public static boolean areOwn(Stepper stepper) {
        return stepper.limit().filter(limit -> limit.method() instanceof Flow).isPresent();
    }

    /** As a state's parts. */
    static State at(Start start, Stepper stepper) {
        State state = start.state();
        return stepper.limit().map(Stepper::method).orElse(null) instanceof Flow flow
                ? flow.rates(start)
                : state.moved(state.v(), start.forces().acceleration(state), state.t());
    }

    private static TrueRates write(Model model, DragLaw law, Stepper limit) {
        Graph graph = new Graph();
        State state = State.unknown(graph);
        Node burning = graph.variable("burning", Type.F64);
        Node on = burning.above(0);
        Start start = new Start(model, state, state.n(), state.n(), Forces.of(model, law, on), "");
        List<Node> rates = at(start, limit).parts();
        List<Node> arguments = Stream.concat(state.parts().stream(), Stream.of(state.t(), burning))
                .toList();

        List<Node> withSides = new ArrayList<>(arguments);
        List<Seam> seams = new ArrayList<>();
        List<Node> places = new ArrayList<>();
        Map<Node, Node> replaced = new HashMap<>();
        Rewriter holding = new Rewriter(replaced::get);
        for (Node node : Graph.cone(rates)) {
            Seam.of(node).filter(seam -> !node.equals(on)).ifPresent(seam -> {
                Node place = holding.apply(seam.place());
                Node offset = graph.variable("offset " + seams.size(), Type.F64);
                Node slope = graph.variable("slope " + seams.size(), Type.F64);
                seam.onOneSide(place, offset, slope).ifPresent(value -> replaced.put(node, value));
                withSides.addAll(List.of(offset, slope));
                places.add(place);
                seams.add(seam);
            });
        }
        return new TrueRates(
                new Calculator(arguments, rates),
                seams,
                new Calculator(withSides, rates.stream().map(holding).toList()),
                new Calculator(withSides, places),
                limit.method() instanceof Flow flow && flow.onlyMoves(start));
    }
}
