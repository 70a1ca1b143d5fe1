package org.dragsweep.analysis.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.dragsweep.backend.Interrupts;
import org.dragsweep.model.DragLaw;
import org.hipparchus.exception.MathRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * One body's true motion, as arcs between impacts, changes of thrust and the seams of its formulas. It is worked out as far as it is
 * asked for, in pieces that do not depend on the question, so every run of the body sees the same bits. It serves one thread at a time.
 */
public final class Reference {
    /** It ends for a body that needs more, such as an elastic ball whose hops drag shortens without end. */
    private static final int MOST_PIECES = 50_000;

    /** It also ends where so many pieces running take no time to speak of, as they do where dry friction holds a body. */
    private static final int MOST_INSTANTS = 100;

    private static final double INSTANT = 1e-11;

    /** Bounces end in rest once the rebound is this share of the fastest impact. The hops left out are 1e-12 as high. */
    private static final double LEAST_REBOUND = 1e-6;

    /** An integrator's step is searched for impacts in so many parts, and any arc for its farthest point in twice as many. */
    private static final int PARTS = 4;

    /** In a second, or in the time so far. A formula may have a narrow feature that is no seam. */
    private static final int FEWEST_FORMULA_STEPS = 32;

    /**
     * An arc, from a time and a position on.
     *
     * @param reach the greatest displacement before it
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Piece(double start, double[] origin, Arc arc, double reach) {}

    private final Body body;
    private final boolean usesClosedForms;
    private final List<Wall> walls;
    private final List<Piece> pieces = new ArrayList<>();
    private final double[] fastestImpact = new double[3];
    private final double[] state = new double[6];
    private final Collocation integrator;
    private Rates rates;
    private double nextChange;

    /** The last arc, if it is the integrator's and nothing happened at its end. */
    private @Nullable IntegratedArc unbroken;

    private double time;
    private double reach;
    private int instants;
    private int wholeSteps;
    private boolean lost;

    /** The piece that was last asked for. Most questions come in order. */
    private int recent;

    public Reference(Body body) {
        this(body, true);
    }

    /** Without closed forms, so that each method can be tested against the other. */
    Reference(Body body, boolean usesClosedForms) {
        this.body = body;
        this.usesClosedForms = usesClosedForms;
        this.walls = Wall.around(body);
        this.rates = body.rates(0);
        this.nextChange = body.nextChange(0);
        System.arraycopy(body.position().toArray(), 0, state, 0, 3);
        System.arraycopy(body.velocity().toArray(), 0, state, 3, 3);
        this.integrator = new Collocation(
                state, body.formulas().filter(own -> own.rates().onlyMoves()).isPresent());
    }

    /** Fills in x, y, z, vx, vy and vz at a time, and says whether the reference goes so far. */
    public boolean stateAt(double seconds, double[] found) {
        while (time <= seconds && !lost) {
            Interrupts.check();
            extend();
        }
        if (time <= seconds) {
            return false;
        }
        Piece piece = pieceAt(seconds);
        piece.arc.stateAt(piece.origin, seconds - piece.start, found);
        return true;
    }

    /** The greatest distance from the start, up to a time for which there is a state. */
    public double reach(double seconds) {
        Piece piece = pieceAt(seconds);
        return reach(piece, seconds - piece.start);
    }

    private double reach(Piece piece, double seconds) {
        Body.Vector start = body.position();
        double farthest = piece.reach;
        for (int part = 1; part <= 2 * PARTS; part++) {
            double then = seconds * part / (2 * PARTS);
            farthest = Math.max(
                    farthest,
                    DragLaw.VECTOR.greatestSize(
                            piece.origin[0] - start.x() + piece.arc.displacement(0, then),
                            piece.origin[1] - start.y() + piece.arc.displacement(1, then),
                            piece.origin[2] - start.z() + piece.arc.displacement(2, then)));
        }
        return farthest;
    }

    private Piece pieceAt(double seconds) {
        recent = pieces.get(recent).start <= seconds ? recent : 0;
        for (int stride = 1; stride > 0; ) {
            boolean goesOn = recent + stride < pieces.size() && pieces.get(recent + stride).start <= seconds;
            recent += goesOn ? stride : 0;
            stride = goesOn ? 2 * stride : stride / 2;
        }
        return pieces.get(recent);
    }

    /**
     * The mean length of the integrator's steps, where it has ended because it needed too many of them, as a fast swing makes it.
     * Otherwise it is infinite.
     */
    public double grain() {
        return pieces.size() < MOST_PIECES ? Double.POSITIVE_INFINITY : time / wholeSteps;
    }

    /** A measure of the memory that this holds. */
    int pieces() {
        return pieces.size();
    }

    /** Adds one piece. */
    private void extend() {
        if (time >= nextChange) {
            rates = body.rates(time);
            nextChange = body.nextChange(time);
            unbroken = null;
        }
        unbroken = rates.hold(time, state) ? null : unbroken;
        List<Wall> holding = walls.isEmpty()
                ? walls
                : walls.stream()
                        .filter(wall ->
                                wall.gap(state) <= 0 && state[3 + wall.axis()] == 0 && pressure(wall, time, state) >= 0)
                        .toList();
        double[] push = body.push(time);
        holding.forEach(wall -> push[wall.axis()] = 0);
        double before = time;
        double most = Math.min(
                nextChange - time, Math.max(1, time) / (body.formulas().isPresent() ? FEWEST_FORMULA_STEPS : 1));
        try {
            Optional<Arc> exact =
                    usesClosedForms ? ExactArc.of(body, push, Arrays.copyOfRange(state, 3, 6)) : Optional.empty();
            if (exact.isPresent()) {
                unbroken = null;
                follow(exact.get(), most, 1, holding);
            } else {
                integrate(most, holding);
            }
        } catch (MathRuntimeException e) {
            lost = true;
        }
        // The pieces add up to the time of a change only within rounding.
        time = !lost && nextChange - time <= 1e-14 * time ? nextChange : time;
        instants = time - before <= INSTANT * time + 1e-17 ? instants + 1 : 0;
        lost |= instants > MOST_INSTANTS || pieces.size() >= MOST_PIECES;
    }

    private void integrate(double most, List<Wall> holding) {
        Rates held = holding.isEmpty()
                ? rates
                : (when, where) -> {
                    double[] free = rates.at(when, where);
                    holding.forEach(wall -> free[3 + wall.axis()] = 0);
                    return free;
                };
        IntegratedArc arc = integrator.step(held, time, state, most, unbroken).orElse(null);
        double smooth = arc == null ? 0 : rates.smoothFor(arc, time, state);
        // A step that went far past a seam has too few nodes before it to have seen a narrow bump there.
        if (arc != null && smooth < arc.length() / 2 && smooth > arc.length() * 0x1p-40) {
            arc = integrator.step(held, time, state, 1.25 * smooth, null).orElse(null);
            smooth = arc == null ? 0 : rates.smoothFor(arc, time, state);
        }
        lost = arc == null;
        unbroken = arc != null && follow(arc, smooth, PARTS, holding) && smooth == arc.length() ? arc : null;
        wholeSteps += unbroken != null ? 1 : 0;
    }

    /** Takes an arc up to its first event, and says whether it had none. */
    private boolean follow(Arc arc, double length, int parts, List<Wall> holding) {
        double seconds = length;
        Wall met = null;
        for (int part = 0; part < parts && met == null; part++) {
            double from = length * part / parts;
            double to = length * (part + 1) / parts;
            for (Wall wall : walls) {
                double when = holding.contains(wall) ? release(wall, arc, from, to) : wall.impact(arc, state, from, to);
                if (when <= seconds) {
                    seconds = when;
                    met = wall;
                }
            }
        }
        Piece piece = new Piece(time, Arrays.copyOf(state, 3), arc, reach);
        arc.stateAt(piece.origin, seconds, state);
        lost |= !Double.isFinite(state[0] + state[1] + state[2] + state[3] + state[4] + state[5]);
        if (lost) {
            return false;
        }
        pieces.add(piece);
        reach = reach(piece, seconds);
        time += seconds;
        if (met != null && !holding.contains(met)) {
            bounce(met);
        }
        return met == null;
    }

    /** The acceleration into a wall. */
    private double pressure(Wall wall, double when, double[] where) {
        return -wall.inward() * rates.at(when, where)[3 + wall.axis()];
    }

    /** When lift or a formula first pulls a body off the wall that holds it. */
    private double release(Wall wall, Arc arc, double from, double to) {
        double[] then = new double[6];
        DoubleUnaryOperator pressure = t -> {
            arc.stateAt(state, t, then);
            return pressure(wall, time + t, then) + Double.MIN_NORMAL;
        };
        return (body.lift() != 0 || body.formulas().isPresent()) && pressure.applyAsDouble(to) < 0
                ? Wall.firstNegative(pressure, from, to)
                : Double.POSITIVE_INFINITY;
    }

    private void bounce(Wall wall) {
        int axis = wall.axis();
        double impact = Math.abs(state[3 + axis]);
        double rebound = body.restitution() * impact;
        fastestImpact[axis] = Math.max(fastestImpact[axis], impact);
        state[axis] = wall.place();
        state[3 + axis] = 0;
        rates.hold(time, state);
        boolean pressed = pressure(wall, time, state) > 0;
        if (rebound >= body.restSpeed() && !(pressed && rebound < LEAST_REBOUND * fastestImpact[axis])) {
            state[3 + axis] = wall.inward() * rebound;
        }
    }
}
