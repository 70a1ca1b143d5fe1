package org.dragsweep.judge;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Rewriter;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Type;

/** Finds a false equilibrium from the last step alone: a vector that no longer moves, though its true rate of change is large. */
public final class Stall {
    /** A squared size holds if a step changes it by less than this share. */
    public static final double HOLDS = 1e-4;

    private static final double NOTICEABLE = 0.01;

    private final Subject subject;
    private final List<Component> rated;

    /** Each of some values as it was before the last step. */
    private final Map<Node, Node> before = new HashMap<>();

    private Stage saving = Stage.NOTHING;

    public Stall(Subject subject) {
        this.subject = subject;
        this.rated = subject.components().stream()
                .filter(component -> component.rate().isPresent())
                .toList();
        save(subject.h());
        rated.forEach(component -> List.of(component.now(), rate(component)).forEach(this::save));
        subject.program().at(subject.steps().minus(1), saving);
    }

    private void save(Node value) {
        if (!before.containsKey(value)) {
            Node variable = subject.program().variable("before the last step " + before.size(), value.constant(0));
            before.put(value, variable);
            saving = saving.set(variable, value);
        }
    }

    private Node before(Node value) {
        return Objects.requireNonNull(before.get(value));
    }

    private static Node rate(Component component) {
        return component.rate().orElseThrow();
    }

    /**
     * Adds any stall to a ruling.
     *
     * @param touched whether something held a component in the last step, which then does not count
     * @param fallback a component's usual rate where it has no other
     */
    public Ruling rule(Ruling ruling, Function<Component, Node> touched, Function<Component, Node> fallback) {
        for (List<Component> group :
                rated.stream().collect(Collectors.groupingBy(Component::group)).values()) {
            Function<Function<Component, Node>, Node> size = value -> group.stream()
                    .map(component -> touched.apply(component)
                            .choose(0, value.apply(component).as(Type.F64))
                            .squared())
                    .reduce(Node::plus)
                    .orElseThrow()
                    .sqrt();
            Function<Component, Node> move = component -> component.now().minus(before(component.now()));
            Map<Node, Node> further = group.stream()
                    .collect(Collectors.toMap(
                            Component::now,
                            component -> touched.apply(component)
                                    .choose(
                                            component.now().plus(rate(component).times(before(subject.h()))),
                                            component
                                                    .now()
                                                    .plus(move.apply(component).times(10)))));
            Rewriter beyond = new Rewriter(further::get);
            Node left = size.apply(Stall::rate);
            Node earlier = size.apply(component -> before(rate(component)));
            // The rate must be the same all along the step and far beyond it, or the motion is only turning, or
            // lagging a step behind a change, or feeling what a wall takes away after each step.
            Node steady = size.apply(component -> before(rate(component)).minus(rate(component)))
                    .max(size.apply(component -> beyond.apply(rate(component)).minus(rate(component))))
                    .atMost(left.times(0.1))
                    .and(left.squared()
                            .minus(earlier.squared())
                            .abs()
                            .atMost(earlier.squared().times(HOLDS)));
            Node stuck = size.apply(move)
                    .atMost(left.times(before(subject.h()).as(Type.F64)).times(NOTICEABLE));
            Node share = left.over(usualRate(group, fallback));
            Node part = subject.number(0);
            for (Component component : group) {
                part = touched.apply(component)
                        .not()
                        .and(rate(component).as(Type.F64).abs().above(left.times(0.57)))
                        .choose(component.name(), part);
            }
            ruling = ruling.unless(
                    steady.and(stuck).and(share.above(NOTICEABLE)).and(share.isFinite()),
                    Reason.STICKS,
                    part,
                    share.times(100));
        }
        return ruling;
    }

    private Node usualRate(List<Component> group, Function<Component, Node> fallback) {
        Node given = group.get(0).usualRate().as(Type.F64);
        Node first = subject.program()
                .atStart(group.stream()
                        .map(component -> rate(component).as(Type.F64).squared())
                        .reduce(Node::plus)
                        .orElseThrow()
                        .sqrt());
        // A rule's rates come from a step of almost no length, which leaves a trace where they are truly 0.
        Node otherwise = subject.greatest(group, fallback);
        return given.above(0).choose(given, first.above(otherwise.times(1e-12)).choose(first, otherwise));
    }
}
