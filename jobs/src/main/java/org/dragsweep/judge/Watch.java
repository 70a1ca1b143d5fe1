package org.dragsweep.judge;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.ProgramBuilder;
import org.dragsweep.ir.Rewriter;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Type;

/** Gathers every {@link Figure} of every component as a flight goes. The passes drop those that nothing reads. */
final class Watch {
    /** Of a component's scale. It is small enough to act linearly, and large enough to outlast rounding in single precision. */
    static final double NUDGE = 1e-4;

    /** One figure: in the window under way, in those that have ended, and in all of those together. */
    private record Gathered(Node recent, List<Node> ended, Node earlier) {}

    private final Subject subject;
    private final ProgramBuilder program;
    private final List<Node> ends;
    private final List<Node> endTimes = new ArrayList<>();
    private final List<Stage> closings = new ArrayList<>();
    private final List<Map<Figure, Gathered>> gathered = new ArrayList<>();
    private final List<Node> moves = new ArrayList<>();
    private final List<Node> lastMoves = new ArrayList<>();
    private Stage step = Stage.NOTHING;

    /** Its windows are the usual shares of the planned steps. */
    Watch(Subject subject) {
        this(subject, usualEnds(subject.steps()));
    }

    /** The ends are the steps at which all the windows but the last end. */
    Watch(Subject subject, List<Node> ends) {
        this.subject = subject;
        this.program = subject.program();
        this.ends = ends;
        for (int window = 0; window < ends.size(); window++) {
            endTimes.add(program.variable("end of window " + window, subject.time()));
            closings.add(Stage.NOTHING.set(endTimes.get(window), subject.time()));
        }
        for (Component component : subject.components()) {
            Node now = component.now();
            Node stretch = subject.h().equals(subject.dt())
                    ? now.constant(1)
                    : subject.dt().over(subject.h());
            // A move that is not known is NaN, which every maximum passes over.
            Node move = component
                    .jumps()
                    .choose(Double.NaN, component.next().minus(now).times(stretch));
            moves.add(move);
            lastMoves.add(carry(now, "last move", now.constant(Double.NaN), move));
        }
        Rewriter twin = twin();
        IntStream.range(0, moves.size()).forEach(part -> watch(part, twin));
        IntStream.range(0, ends.size()).forEach(window -> program.at(ends.get(window), closings.get(window)));
    }

    private static List<Node> usualEnds(Node steps) {
        Node last = steps.times(0.75).floor();
        Node ending = steps.times(1.0 / 16).floor().max(steps.constant(4));
        return List.of(steps.times(0.25).floor(), steps.times(0.5).floor(), last, last.max(steps.minus(ending)));
    }

    /** Steps a second state beside the first, and gives any value as it is there. */
    private Rewriter twin() {
        Map<Node, Node> starts = new HashMap<>();
        for (int part = 0; part < subject.components().size(); part++) {
            Node now = subject.components().get(part).now();
            // Unlike sizes, so that the nudge lies along no line of symmetry.
            Node nudge = subject.input(Finding.scale(part).label()).times(NUDGE / Math.sqrt(1 + part % 3 / 2.0));
            starts.put(now, now.plus(nudge.as(now.type())));
        }
        Map<Node, Node> twins = new HashMap<>();
        subject.step()
                .changes()
                .keySet()
                .forEach(now -> twins.put(now, program.variable("twin " + now.name(), starts.getOrDefault(now, now))));
        Rewriter twin = new Rewriter(twins::get);
        subject.step().changes().forEach((now, next) -> step = step.set(twin.apply(now), twin.apply(next)));
        return twin;
    }

    private void watch(int part, Rewriter twin) {
        gathered.add(new EnumMap<>(Figure.class));
        Component component = subject.components().get(part);
        Node now = component.now();
        Node next = component.next();
        Node zero = now.constant(0);
        Node move = moves.get(part);
        Node last = lastMoves.get(part);
        Node kink = move.minus(last).abs();
        Optional<Node> trueMove = component.rate().map(rate -> rate.times(subject.dt()));
        // A jump shakes every component that feels it.
        Node turn = subject.any(subject.components(), Component::jumps).choose(zero, reversal(last, move));
        Node twice = turn.min(carry(now, "last turn", zero, turn));

        gather(Figure.LOW, now, next);
        gather(Figure.HIGH, now, next);
        gather(Figure.MOVE, zero, move.abs());
        gather(Figure.POWER, subject.number(0), zero.max(move.squared()).as(Type.F64));
        gather(Figure.STRIDE, zero, trueMove.orElse(zero).abs().max(move.abs()));
        gather(
                Figure.KINK,
                zero,
                trueMove.map(right -> move.minus(right).abs().max(kink)).orElse(kink));
        gather(
                Figure.TURN_BACK,
                zero,
                opposes(part, any -> lastMoves.get(any).times(moves.get(any))).choose(turn, zero));
        gather(Figure.TURN, zero, turn);
        gather(Figure.ZIGZAG, zero, turn.min(carry(now, "last two turns", zero, twice)));
        Component.Echo echo = component.echo().orElse(new Component.Echo(zero, zero));
        Node overshoot = reversal(echo.move(), echo.answer());
        Node lasts = echo.answer().abs().atLeast(echo.move().abs().times(1 - Stall.HOLDS / 2));
        Node echoesBack = opposes(
                part,
                any -> subject.components()
                        .get(any)
                        .echo()
                        .map(its -> its.move().times(its.answer()))
                        .orElse(zero));
        gather(Figure.ECHO, zero, echoesBack.choose(overshoot, zero));
        gather(Figure.LASTING_ECHO, zero, lasts.choose(overshoot, zero));
        gather(Figure.JUMP, zero, component.jumps().choose(1, zero));
        gather(Figure.TWIN_LOW, twin.apply(now), twin.apply(next));
        gather(Figure.TWIN_HIGH, twin.apply(now), twin.apply(next));
        gather(Figure.SEPARATION, zero, twin.apply(next).minus(next).abs());
    }

    /** Whether some products add up to less than 0 over a component's vector. */
    private Node opposes(int part, IntFunction<Node> product) {
        return subject.vectorOf(part).stream()
                .map(product::apply)
                .reduce(Node::plus)
                .orElseThrow()
                .below(0);
    }

    private static Node reversal(Node first, Node second) {
        return first.times(second).below(0).choose(second.abs().min(first.abs()), first.constant(0));
    }

    /** A variable that holds what a value was in the last step. */
    private Node carry(Node component, String name, Node first, Node value) {
        Node variable = program.variable(component.name() + " " + name, first);
        step = step.set(variable, value);
        return variable;
    }

    /** Each window starts it afresh. */
    private void gather(Figure figure, Node fresh, Node sample) {
        int part = gathered.size() - 1;
        String name = figure + " " + part;
        Node recent = program.variable(name, fresh);
        Node earlier = program.variable(name + " earlier", fresh);
        List<Node> ended = new ArrayList<>();
        for (int window = 0; window < ends.size(); window++) {
            ended.add(program.variable(name + " in window " + window, fresh));
            closings.set(
                    window,
                    closings.get(window)
                            .set(ended.get(window), recent)
                            .set(earlier, figure.merge(earlier, recent))
                            .set(recent, fresh));
        }
        step = step.set(recent, figure.merge(recent, sample));
        gathered.get(part).put(figure, new Gathered(recent, ended, earlier));
    }

    /** What each step must do besides moving. */
    Stage step() {
        return step;
    }

    /** The whole span is right at any step, and the others only at the end. */
    List<Track> tracks() {
        return IntStream.range(0, gathered.size())
                .mapToObj(part -> new Track((figure, span) -> get(part, figure, span), noise(part), this::steps))
                .toList();
    }

    /** Where a component's rate is another component, that one's figures give its kinks and turns, and the steps are spared them. */
    private Node get(int part, Figure figure, Span span) {
        int leader = subject.components()
                .get(part)
                .rate()
                .map(subject.components().stream().map(Component::now).toList()::indexOf)
                .orElse(-1);
        Node dt = subject.dt().as(Type.F64);
        return switch (leader < 0 || leader == part ? Figure.MOVE : figure) {
            case KINK -> gathered(leader, Figure.MOVE, span).times(dt);
            case TURN ->
                gathered(leader, Figure.HIGH, span)
                        .min(gathered(leader, Figure.LOW, span).negated())
                        .times(dt);
            case TURN_BACK, ZIGZAG -> subject.number(0);
            default -> gathered(part, figure, span);
        };
    }

    private Node gathered(int part, Figure figure, Span span) {
        Gathered own = Objects.requireNonNull(gathered.get(part).get(figure));
        return (span == Span.WHOLE
                        ? figure.merge(own.earlier, own.recent)
                        : IntStream.range(span.from, span.to)
                                .mapToObj(window -> window < ends.size() ? own.ended.get(window) : own.recent)
                                .reduce(figure::merge)
                                .orElseThrow())
                .as(Type.F64);
    }

    private Node noise(int part) {
        Component component = subject.components().get(part);
        Node range = get(part, Figure.HIGH, Span.WHOLE).minus(get(part, Figure.LOW, Span.WHOLE));
        Node noise = component
                .grain()
                .as(Type.F64)
                .plus(range.times((component.scalesWithStep() ? 1024 : 4)
                        * component.now().type().epsilon()));
        return component.countsOnceJumped()
                ? gathered(part, Figure.JUMP, Span.WHOLE).equalTo(0).choose(Double.POSITIVE_INFINITY, noise)
                : noise;
    }

    private Node steps(Span span) {
        return (span.to < Span.WINDOWS ? ends.get(span.to - 1) : subject.steps())
                .minus(span.from == 0 ? subject.number(0) : ends.get(span.from - 1));
    }

    Node lastMove(int part) {
        return lastMoves.get(part).as(Type.F64);
    }

    /** The time at which a window ends. */
    Node endOf(int window) {
        return (window < ends.size() ? endTimes.get(window) : subject.time()).as(Type.F64);
    }
}
