package org.dragsweep.analysis;

import static org.dragsweep.sweep.Quantities.number;
import static org.dragsweep.sweep.Quantities.perMass;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Vec;
import org.dragsweep.model.Cache;
import org.dragsweep.model.Contact;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Precision;
import org.dragsweep.physics.Coefficient;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Thresholds;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Quantities;

/** How a flight's coefficients follow from its parameters, as nodes. It has only the terms that the sweep uses. */
final class Coefficients {
    static final Node LIFT = perMass(Parameter.LIFT_FACTOR);

    private static final double LEAST_ESCAPE_SPEED = 1e6;
    private static final Node H = Quantities.of(Parameter.DT);
    private static final Node STEPS = Quantities.of(Parameter.STEPS);
    private static final Node GRAVITY = Quantities.GRAVITY;
    private static final Vec LAUNCH =
            new Vec(Quantities.of(Parameter.VX0), Quantities.of(Parameter.VY0), Quantities.of(Parameter.VZ0));
    private static final Vec THRUST =
            new Vec(perMass(Parameter.THRUST_X), perMass(Parameter.THRUST_Y), perMass(Parameter.THRUST_Z));

    /** The last quarter of a run, which decides whether it is unstable. */
    private static final Node TAIL = STEPS.plus(3).times(0.25).floor();

    private static final Cache<List<?>, Coefficients> WRITTEN = new Cache<>(64);

    private final Set<Parameter> inPlay;
    private final Precision precision;
    private final DragLaw law;
    private final boolean plain;
    private final Node burnStart;
    private final Node burnStop;
    private final Map<Coefficient, Node> terms = new EnumMap<>(Coefficient.class);

    /** Whether the thrust is on in the last planned step. */
    final Node burnsAtEnd;

    static Coefficients written(Set<Parameter> inPlay, Precision precision, DragLaw law, Model model) {
        boolean plain = model.isPlain();
        return WRITTEN.get(
                List.of(inPlay, precision, law, plain), () -> new Coefficients(inPlay, precision, law, plain));
    }

    private Coefficients(Set<Parameter> inPlay, Precision precision, DragLaw law, boolean plain) {
        this.inPlay = inPlay;
        this.precision = precision;
        this.law = law;
        this.plain = plain;
        // A burn that is empty, or has no thrust, becomes steps 0 to -1. A thrust that varies may be 0 only at first.
        Node start = STEPS.min(Quantities.stepAt(Quantities.of(Parameter.BURN_START), H));
        Node stop = STEPS.min(Quantities.stepAt(Quantities.of(Parameter.BURN_STOP), H));
        Node burns = (plain ? THRUST.length() : number(1)).above(0).and(start.below(stop));
        this.burnStart = burns.choose(start, number(0));
        this.burnStop = burns.choose(stop, number(0));
        this.burnsAtEnd = burnStop.equalTo(STEPS);

        addMotion();
        addStart();
        addBurn();
        addWalls();
    }

    Map<Coefficient, Node> terms() {
        return Collections.unmodifiableMap(terms);
    }

    private boolean uses(Parameter... any) {
        return Arrays.stream(any).anyMatch(inPlay::contains);
    }

    private void putIf(boolean used, Coefficient coefficient, Node value) {
        if (used) {
            terms.put(coefficient, value);
        }
    }

    private void addMotion() {
        terms.put(Coefficient.H, H);
        terms.put(Coefficient.DT, H);
        terms.put(Coefficient.STEPS, STEPS);
        terms.put(Coefficient.TAIL, TAIL);
        terms.put(Coefficient.GRAVITY, GRAVITY);
        putIf(uses(Parameter.B, Parameter.B_DT), Coefficient.B, Quantities.of(Parameter.B));
        putIf(uses(Parameter.RHO, Parameter.DRAG_FACTOR), Coefficient.K, Quantities.QUADRATIC_DRAG);
        putIf(uses(Parameter.LIFT_FACTOR), Coefficient.LIFT, LIFT);
        terms.put(Coefficient.SCALE, coastScale());
        terms.put(Coefficient.COAST_NOISE2, noise2(coastScale()));
        Node escape = number(LEAST_ESCAPE_SPEED)
                .max(LAUNCH.length().plus(burnScale().times(STEPS).times(H)).times(10));
        terms.put(Coefficient.ESCAPE2, escape.squared().min(number(precision.largest())));
    }

    private void addStart() {
        // A formula may pull toward the origin on every axis, and an axis that starts there then stays idle.
        boolean alongX = plain || uses(Parameter.X0, Parameter.WIDTH);
        boolean alongZ = plain
                || uses(Parameter.Z0, Parameter.FLOOR, Parameter.VZ0, Parameter.LAUNCH_SPEED)
                || !uses(Parameter.X0, Parameter.Y0, Parameter.VX0, Parameter.VY0);
        // A start that is typed as width - radius may lie a rounding error past the wall.
        putIf(alongX, Coefficient.X0, Quantities.of(Parameter.X0).min(Quantities.RIGHT_LIMIT));
        putIf(uses(Parameter.Y0), Coefficient.Y0, Quantities.of(Parameter.Y0));
        putIf(alongZ, Coefficient.Z0, Quantities.of(Parameter.Z0));
        putIf(uses(Parameter.VX0, Parameter.LAUNCH_SPEED), Coefficient.VX0, LAUNCH.x());
        putIf(uses(Parameter.VY0), Coefficient.VY0, LAUNCH.y());
        putIf(alongZ, Coefficient.VZ0, LAUNCH.z());
    }

    private void addBurn() {
        putIf(uses(Parameter.THRUST_X), Coefficient.THRUST_X, THRUST.x());
        putIf(uses(Parameter.THRUST_Y), Coefficient.THRUST_Y, THRUST.y());
        putIf(uses(Parameter.THRUST_Z), Coefficient.THRUST_Z, THRUST.z());
        putIf(uses(Parameter.THRUST_Z), Coefficient.BURN_Z, THRUST.z().minus(GRAVITY));
        if (uses(Parameter.THRUST_X, Parameter.THRUST_Y, Parameter.THRUST_Z)) {
            terms.put(Coefficient.BURN_START, burnStart);
            terms.put(Coefficient.BURN_STOP, burnStop);
            terms.put(Coefficient.BURN_NOISE2, noise2(burnScale()));
        }
    }

    private void addWalls() {
        Node restitution = Quantities.of(Parameter.RESTITUTION);
        putIf(uses(Parameter.FLOOR), Coefficient.FLOOR, Quantities.FLOOR_LIMIT);
        putIf(uses(Parameter.WIDTH), Coefficient.LEFT, Quantities.LEFT_LIMIT);
        putIf(uses(Parameter.WIDTH), Coefficient.RIGHT, Quantities.RIGHT_LIMIT);
        terms.put(Coefficient.REBOUND, restitution.negated());
        putIf(
                uses(Parameter.CONTACT),
                Coefficient.MIRROR,
                Quantities.of(Parameter.CONTACT)
                        .equalTo(Contact.MIRROR.ordinal())
                        .choose(restitution, number(0)));
        putIf(uses(Parameter.REST_SPEED), Coefficient.REST_SPEED, Quantities.of(Parameter.REST_SPEED));
    }

    /** As {@link DragLaw#greatestSize}. */
    private static Node size(DragLaw law, Vec vector) {
        return law == DragLaw.VECTOR
                ? vector.length()
                : vector.x().abs().max(vector.y().abs()).max(vector.z().abs());
    }

    /** The starting speed as the drag sees it, on the axis where that is greatest. */
    Node launchSize() {
        return size(law, LAUNCH);
    }

    /** The size of a0 in the last planned step, likewise. */
    Node lastPush() {
        return size(law, lastA0());
    }

    private Vec lastA0() {
        Vec thrust = THRUST.times(burnsAtEnd.choose(1, number(0)));
        return new Vec(thrust.x(), thrust.y(), thrust.z().minus(GRAVITY));
    }

    private Node noise2(Node scale) {
        return scale.times(Thresholds.NOISE_EPSILONS * precision.epsilon()).squared();
    }

    private static Node burnScale() {
        return GRAVITY.abs().plus(THRUST.length());
    }

    /** Without gravity, the scale outside the burn is the thrust's plus the starting acceleration's. */
    private Node coastScale() {
        Node speed = LAUNCH.length();
        Vec drag = LAUNCH.map(v -> Quantities.of(Parameter.B)
                .plus(Quantities.QUADRATIC_DRAG.times(law == DragLaw.PER_AXIS ? v.abs() : speed))
                .negated()
                .times(v));
        Node turn = LIFT.times(speed);
        Vec start = new Vec(
                drag.x().minus(turn.times(LAUNCH.z())), drag.y(), drag.z().plus(turn.times(LAUNCH.x())));
        return GRAVITY.equalTo(0).choose(THRUST.length().plus(start.length()), GRAVITY.abs());
    }
}
