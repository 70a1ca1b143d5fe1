package org.dragsweep.physics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dragsweep.ir.Calculator;
import org.dragsweep.ir.Graph;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Op;
import org.dragsweep.ir.Rewriter;
import org.dragsweep.ir.Tangent;
import org.dragsweep.ir.Vec;
import org.dragsweep.lang.Script;

/**
 * The limit of a plain rule: one that keeps nothing, and whose step of no length leaves the state alone. The step's derivative by its
 * length is then a rate of change, on which this takes a step of the classical Runge-Kutta method.
 */
final class Flow extends Method {
    /** As good as 0, but a rule may divide by it. */
    private static final double NO_LENGTH = 0x1p-100;

    private static final double SHORT_LENGTH = 1e-9;
    private static final int TRIALS = 128;

    /** Four stages, each with its derivative, have about so many times the rule's operations. */
    private static final int GROWTH = 12;

    private final Rule rule;

    Flow(Rule rule) {
        this.rule = rule;
    }

    /** Whether a rule is plain for some bodies, whichever way its branches go. */
    static boolean exists(Dissection step, List<Specimen> bodies) {
        State state = step.start.state();
        Flow flow = new Flow(step.rule);
        boolean onlyMoves = flow.onlyMoves(step.start);
        List<Node> next = step.next().subList(0, onlyMoves ? 3 : 6);
        List<Node> cone = Graph.cone(next);
        if (!step.update.kept().isEmpty()
                || cone.contains(step.count)
                || cone.size() * GROWTH > Inspection.MOST_OPERATIONS
                || (onlyMoves && !Collections.disjoint(cone, state.v().parts()))) {
            return false;
        }
        Dissection.Switches branches = Dissection.Switches.of(cone.stream()
                .filter(node -> node.op() == Op.SELECT)
                .map(node -> node.operand(0))
                .filter(step.reading(state.all()))
                .distinct()
                .toList());
        List<Node> forced = next.stream().map(branches.rewriter()).toList();
        List<Node> arguments = new ArrayList<>(step.arguments());
        int length = arguments.indexOf(step.start.h());
        arguments.addAll(branches.arguments());
        Calculator calculator = new Calculator(
                arguments,
                Stream.concat(forced.stream(), forced.stream().map(Tangent.along(step.start.h())::of))
                        .toList());
        Random random = new Random(1);
        boolean judged = false;
        for (int trial = 0; trial < TRIALS; trial++) {
            Calculator.Sheet sheet = bodies.get(trial % bodies.size()).sheet(calculator);
            double[] at = random.doubles(arguments.size(), -2, 2).toArray();
            at[length] = SHORT_LENGTH;
            double[] near = sheet.at(at);
            at[length] = NO_LENGTH;
            double[] found = sheet.at(at);
            double size = Arrays.stream(near).map(Math::abs).sum();
            for (int i = 0; i < next.size() && Double.isFinite(size); i++) {
                int rate = next.size() + i;
                if (!(Math.abs(found[i] - at[i]) <= 1e-11 && Math.abs(found[rate] - near[rate]) <= 1e-2 * size)) {
                    return false;
                }
                judged = true;
            }
        }
        return judged;
    }

    /** Whether the rule never sets v, which is then the rate of p and has no rate of its own. */
    boolean onlyMoves(Start start) {
        return !rule.update(start, (name, result) -> {}).vectors().containsKey("v");
    }

    /** Of p and of v, as a state's parts. */
    State rates(Start start) {
        Node h = start.h().graph().variable("no length", start.h().type());
        Step step = rule.step(new Start(start.model(), start.state(), h, h, start.forces(), start.body()));
        Tangent tangent = Tangent.along(h);
        Rewriter shrunk = new Rewriter(node -> node.equals(h) ? h.constant(NO_LENGTH) : null);
        UnaryOperator<Node> rate = node -> shrunk.apply(tangent.of(node));
        return start.state()
                .moved(
                        step.position().map(rate),
                        onlyMoves(start)
                                ? Vec.all(h.graph().absent(h.type()))
                                : step.velocity().map(rate),
                        start.state().t());
    }

    @Override
    Step step(Start start) {
        State from = start.state();
        Node h = start.h();
        State first = rates(start);
        State second = rates(start.at(advanced(from, first, h.times(0.5))));
        State third = rates(start.at(advanced(from, second, h.times(0.5))));
        State fourth = rates(start.at(advanced(from, third, h)));
        State mean = from.moved(
                weighted(first.p(), second.p(), third.p(), fourth.p()),
                weighted(first.v(), second.v(), third.v(), fourth.v()),
                from.t());
        State end = advanced(from, mean, h);
        return new Step(
                end.p(),
                onlyMoves(start) ? rates(start.at(end)).p() : end.v(),
                List.of(),
                h.graph().truth(false));
    }

    private static State advanced(State from, State rates, Node span) {
        return from.moved(
                from.p().plus(rates.p().times(span)),
                from.v().plus(rates.v().times(span)),
                from.t().plus(span));
    }

    private static Vec weighted(Vec first, Vec second, Vec third, Vec fourth) {
        return first.plus(fourth)
                .plus(second.plus(third).map(part -> part.times(2)))
                .map(part -> part.over(part.constant(6)));
    }

    @Override
    Optional<Following> following() {
        return rule.following();
    }

    @Override
    public List<Script> scripts() {
        return rule.scripts();
    }

    @Override
    public Object definition() {
        return rule.definition();
    }
}
