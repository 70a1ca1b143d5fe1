package org.dragsweep.judge;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Rewriter;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Type;
import org.jspecify.annotations.Nullable;

/** What one step gives to each {@link Figure}. A move that is not known is NaN, which every maximum passes over. */
final class Moves {
    /** Of a component's scale. It is small enough to act linearly, and large enough to outlast rounding in single precision. */
    static final double NUDGE = 1e-4;

    private final Subject subject;
    private final Map<String, Node> carried = new HashMap<>();
    private Stage step = Stage.NOTHING;
    private @Nullable Rewriter twin;

    Moves(Subject subject) {
        this.subject = subject;
    }

    /** Carries on what the samples so far need of the step before, and the twin if they need it. */
    Stage step() {
        return step;
    }

    /** A figure before any step of its window. */
    Node fresh(int part, Figure figure) {
        Node now = subject.components().get(part).now();
        return switch (figure) {
            case LOW, HIGH -> now;
            case TWIN_LOW, TWIN_HIGH -> twin().apply(now);
            default -> now.constant(0);
        };
    }

    Node sample(int part, Figure figure) {
        Component component = subject.components().get(part);
        Node zero = component.now().constant(0);
        Node move = move(part);
        Optional<Node> trueMove = component.rate().map(rate -> rate.times(subject.dt()));
        return switch (figure) {
            case LOW, HIGH -> component.next();
            case MOVE -> move.abs();
            case STRIDE -> trueMove.orElse(zero).abs().max(move.abs());
            case POWER -> zero.max(move.squared()).as(Type.F64);
            case KINK -> {
                Node kink = move.minus(last(part)).abs();
                yield trueMove.map(right -> move.minus(right).abs().max(kink)).orElse(kink);
            }
            case TURN -> turn(part);
            case TURN_BACK -> opposes(part, any -> last(any).times(move(any))).choose(turn(part), zero);
            case ZIGZAG -> thrice("turn " + part, turn(part));
            case FLIP -> {
                Node change = component.next().minus(component.now());
                yield thrice("flip " + part, reversal(before("change " + part, zero, change), change));
            }
            case ECHO -> {
                // A stage that crosses a jump in the force makes a lone one.
                Node back = opposes(part, any -> echo(any).product())
                        .choose(echo(part).reversal(), zero);
                yield back.min(before("echo " + part, zero.constant(Double.POSITIVE_INFINITY), back));
            }
            case LASTING_ECHO -> echo(part).lasts().choose(echo(part).reversal(), zero);
            case LASTING_ECHOES ->
                echo(part).lasts().and(echo(part).product().below(0)).choose(1, subject.number(0));
            case JUMP -> component.jumps().choose(1, zero);
            case TWIN_LOW, TWIN_HIGH -> twin().apply(component.next());
            case SEPARATION ->
                twin().apply(component.next()).minus(component.next()).abs();
        };
    }

    /** Among uneven steps, it is scaled to one of the usual length. */
    private Node move(int part) {
        Component component = subject.components().get(part);
        Node move = component.next().minus(component.now());
        return component
                .jumps()
                .choose(
                        Double.NaN,
                        subject.h().equals(subject.dt())
                                ? move
                                : move.times(subject.dt().over(subject.h())));
    }

    Node last(int part) {
        return before("move " + part, move(part).constant(Double.NaN), move(part));
    }

    /** A jump shakes every component that feels it, so no turn counts then. */
    private Node turn(int part) {
        return subject.any(subject.components(), Component::jumps).choose(0, reversal(last(part), move(part)));
    }

    /** The least of a value in three steps running. */
    private Node thrice(String name, Node value) {
        Node zero = value.constant(0);
        Node twice = value.min(before(name, zero, value));
        Node happens = twice.above(0).rarely();
        return happens.choose(value.min(before(name + " twice", zero, happens.choose(twice, zero))), zero);
    }

    private record Echo(Node move, Node answer) {
        Node product() {
            return move.times(answer);
        }

        Node reversal() {
            return Moves.reversal(move, answer);
        }

        Node lasts() {
            return answer.abs().atLeast(move.abs().times(1 - Stall.HOLDS / 2));
        }
    }

    private Echo echo(int part) {
        Component component = subject.components().get(part);
        Node none = component.now().graph().absent(component.now().type());
        return component
                .free()
                .map(free -> {
                    Rewriter again = new Rewriter(node -> node.equals(component.now()) ? free.next() : null);
                    return new Echo(
                            free.jumps()
                                    .or(again.apply(free.jumps()))
                                    .choose(0, free.next().minus(component.now())),
                            again.apply(free.next()).minus(free.next()));
                })
                .orElse(new Echo(none, none));
    }

    private static Node reversal(Node first, Node second) {
        return first.times(second).below(0).choose(second.abs().min(first.abs()), first.constant(0));
    }

    /** Whether some products add up to less than 0 over a component's vector. */
    private Node opposes(int part, IntFunction<Node> product) {
        return subject.vectorOf(part).stream()
                .map(product::apply)
                .reduce(Node::plus)
                .orElseThrow()
                .below(0);
    }

    /** What a value was in the step before. */
    private Node before(String name, Node first, Node value) {
        return carried.computeIfAbsent(name, key -> {
            Node variable = subject.program().variable("last " + name, first);
            step = step.set(variable, value);
            return variable;
        });
    }

    /** Steps a second state beside the first, and gives any value as it is there. */
    private Rewriter twin() {
        if (twin != null) {
            return twin;
        }
        Map<Node, Node> starts = new HashMap<>();
        for (int part : subject.parts()) {
            Node now = subject.components().get(part).now();
            // Unlike sizes, so that the nudge lies along no line of symmetry.
            Node nudge = subject.input(Finding.scale(part).label()).times(NUDGE / Math.sqrt(1 + part % 3 / 2.0));
            // One that follows another is nudged through it, since it may range far wider than it swings.
            starts.put(now, subject.leaderOf(part).isPresent() ? now : now.plus(nudge.as(now.type())));
        }
        Map<Node, Node> twins = new HashMap<>();
        for (Node now : subject.step().changes().keySet()) {
            twins.put(now, subject.program().variable("twin " + now.name(), starts.getOrDefault(now, now)));
        }
        Rewriter there = new Rewriter(twins::get);
        subject.step().changes().forEach((now, next) -> step = step.set(there.apply(now), there.apply(next)));
        twin = there;
        return there;
    }
}
