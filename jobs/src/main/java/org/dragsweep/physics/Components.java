package org.dragsweep.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dragsweep.ir.Graph;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Tangent;
import org.dragsweep.ir.Type;
import org.dragsweep.judge.Component;
import org.dragsweep.judge.Subject;

/** Lays a body's state out for the judge. A part of the state is x, y, z, vx, vy, vz, or one of those that a rule keeps. */
final class Components {
    private static final int VX = 3;
    private static final int KEPT = 6;

    private final Terms terms;
    private final Motion body;
    private final Stage step;
    private final List<Node> now;

    private Components(Terms terms, Motion body) {
        this.terms = terms;
        this.body = body;
        this.step = body.stepping.moveTo(body.after.position(), body.after.velocity());
        this.now = List.copyOf(step.changes().keySet());
    }

    static Subject judged(Terms terms, Motion body) {
        Components all = new Components(terms, body);
        return all.subject(all.judgedParts());
    }

    /** For a finer flight, which must have the same parts as its run. */
    static Subject of(Terms terms, Motion body, List<Integer> parts) {
        return new Components(terms, body).subject(parts);
    }

    /** With no more than a stall needs. */
    static Subject velocities(Terms terms, Motion body) {
        Components all = new Components(terms, body);
        List<Node> rates = body.forces.acceleration(body.state).parts();
        return all.subjectOf(IntStream.range(VX, KEPT)
                .mapToObj(part -> all.component(
                        part, Optional.of(rates.get(part - VX)), terms.never(), Optional.empty(), terms.nothing()))
                .toList());
    }

    static List<Integer> judgedParts(Terms terms, Motion body) {
        return new Components(terms, body).judgedParts();
    }

    /** By {@link Component#name}. The first stands for the whole velocity. */
    static List<String> names(Step step) {
        List<String> kept = step.kept().stream()
                .map(part -> part.variable().name().replaceFirst("^(kept )+", ""))
                .toList();
        return Stream.of(
                        Stream.of("the velocity"),
                        Moment.PARTS.stream(),
                        kept.stream().map(name -> {
                            String whole = name.substring(0, name.length() - 2);
                            int axis = name.charAt(name.length() - 1) - '0';
                            return kept.contains(whole + ".1") ? whole + "." + Moment.PARTS.get(axis) : whole;
                        }))
                .flatMap(names -> names)
                .toList();
    }

    private Node next(int part) {
        return Objects.requireNonNull(step.changes().get(now.get(part)));
    }

    /**
     * The numbers that move, less those that only report on the others, such as a position that no force or wall feels. Whatever goes
     * wrong in one of those has gone wrong in another first.
     */
    private List<Integer> judgedParts() {
        Map<Node, Node> still = terms.program.still(body.move());
        List<Integer> moving = IntStream.range(0, now.size())
                .filter(part -> !still.containsKey(now.get(part)))
                .boxed()
                .toList();
        return moving.stream()
                .filter(part -> now.get(part).type() != Type.BOOL)
                .filter(part -> moving.stream().anyMatch(reader -> feels(reader, next(reader), part)))
                .toList();
    }

    /** To add to a part is not to feel it. */
    private boolean feels(int reader, Node next, int part) {
        return Graph.cone(List.of(next)).contains(now.get(part))
                && !(reader == part && Tangent.along(now.get(part)).of(next).is(1));
    }

    private Subject subject(List<Integer> parts) {
        List<Node> rates = rates();
        List<Node> own = ownJumps();
        List<Node> jumps = IntStream.range(0, now.size())
                .mapToObj(part ->
                        own.get(part).or(part < KEPT ? body.after.stops().get(part % 3) : terms.never()))
                .toList();
        boolean isImplicit =
                terms.variant.stepper().method() instanceof Tableau tableau && tableau.isImplicit(body.stepping.start);
        // A position that has a velocity, or keeps one, rightly turns back once it has moved.
        boolean isFirstOrder = parts.stream().allMatch(part -> part < VX);
        Node extent = parts.stream()
                .filter(part -> part < VX)
                .map(part -> now.get(part).abs())
                .reduce(terms.nothing(), Node::plus);
        return subjectOf(parts.stream()
                .map(part -> component(
                        part,
                        part < rates.size() ? Optional.of(rates.get(part)) : Optional.empty(),
                        jumps.get(part),
                        isImplicit || !(isVelocity(part) || isFirstOrder)
                                ? Optional.empty()
                                : Optional.of(new Component.Free(
                                        body.stepping.step.parts().get(part), own.get(part))),
                        extent))
                .toList());
    }

    private Subject subjectOf(List<Component> components) {
        List<Node> read = Graph.cone(step.roots());
        return new Subject(
                terms.program,
                components,
                step,
                dt(),
                body.clock.h,
                body.clock.t,
                terms.exact(Coefficient.STEPS),
                read.contains(body.clock.t) || read.contains(body.clock.n),
                Dissipation.of(terms.variant.stepper()));
    }

    private Node dt() {
        return terms.get(Coefficient.H);
    }

    private static boolean isVelocity(int part) {
        return part >= VX && part < KEPT;
    }

    /** The extent is the size of the positions that the forces may feel. */
    private Component component(int part, Optional<Node> rate, Node jumps, Optional<Component.Free> free, Node extent) {
        Node usual = terms.get(Coefficient.SCALE).plus(body.anyThrust().length());
        double epsilon = dt().type().epsilon();
        Node grain = now.get(part).abs().times(64 * epsilon);
        if (part < KEPT) {
            Node speed = body.v.parts().get(part % 3).abs();
            Node ofSpeed = speed.plus(usual.times(dt()))
                    .times(Thresholds.NOISE_EPSILONS * epsilon)
                    .plus(body.v.length().times(64 * epsilon));
            // The forces pass on the position's rounding. In single precision that could hide a real fault, so there it
            // only means that a speed too low to change the position is no motion.
            Node creep = extent.times(32 * epsilon).over(dt());
            grain = isVelocity(part)
                    ? ofSpeed.plus(
                            dt().type() == Type.F64
                                    ? creep
                                    : speed.atMost(creep).choose(creep, terms.nothing()))
                    : grain.plus(ofSpeed.times(dt()));
        }
        return new Component(
                part + 1,
                part < KEPT ? part / 3 : part,
                now.get(part),
                next(part),
                rate,
                jumps,
                free,
                isVelocity(part) ? usual : terms.nothing(),
                grain,
                part >= KEPT,
                IntStream.range(0, now.size())
                        .noneMatch(reader ->
                                feels(reader, body.stepping.step.parts().get(reader), part)));
    }

    /** Of the position and the velocity, unless the true motion can be found only by flying it. */
    private List<Node> rates() {
        Method limit = terms.variant.stepper().limit().map(Stepper::method).orElse(null);
        if (limit instanceof Flow flow) {
            return flow.rates(body.stepping.start).parts();
        }
        return terms.variant.followsForces()
                ? body.state
                        .moved(body.v, body.forces.acceleration(body.state), body.state.t())
                        .parts()
                : List.of();
    }

    /** Where the rule itself moves each part at a stroke. A position and its velocity jump together. */
    private List<Node> ownJumps() {
        Stepper stepper = terms.variant.stepper();
        boolean flows = stepper.limit().isPresent() && !stepper.isOwnLimit();
        Strokes strokes = new Strokes(body.stepping.start, terms.variant.stepper());
        List<Node> jumps = new ArrayList<>();
        for (int part = 0; part < now.size(); part++) {
            jumps.add(
                    flows || now.get(part).type() == Type.BOOL
                            ? terms.never()
                            : strokes.of(
                                    now.get(part), body.stepping.step.parts().get(part)));
        }
        for (int axis = 0; axis < 3; axis++) {
            jumps.set(axis, jumps.get(axis).or(jumps.get(VX + axis)));
            jumps.set(VX + axis, jumps.get(axis));
        }
        return jumps;
    }
}
