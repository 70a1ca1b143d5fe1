package org.dragsweep.sweep;

import static org.dragsweep.model.Parameter.AREA;
import static org.dragsweep.model.Parameter.B;
import static org.dragsweep.model.Parameter.BUOYANCY;
import static org.dragsweep.model.Parameter.B_DT;
import static org.dragsweep.model.Parameter.CD;
import static org.dragsweep.model.Parameter.DT;
import static org.dragsweep.model.Parameter.DURATION;
import static org.dragsweep.model.Parameter.FLOOR;
import static org.dragsweep.model.Parameter.LAUNCH_ANGLE;
import static org.dragsweep.model.Parameter.LAUNCH_SPEED;
import static org.dragsweep.model.Parameter.LIFT_FACTOR;
import static org.dragsweep.model.Parameter.PRECISION;
import static org.dragsweep.model.Parameter.RADIUS;
import static org.dragsweep.model.Parameter.RHO;
import static org.dragsweep.model.Parameter.STEPPER;
import static org.dragsweep.model.Parameter.STEPS;
import static org.dragsweep.model.Parameter.THRUST_X;
import static org.dragsweep.model.Parameter.THRUST_Y;
import static org.dragsweep.model.Parameter.THRUST_Z;
import static org.dragsweep.model.Parameter.VX0;
import static org.dragsweep.model.Parameter.VY0;
import static org.dragsweep.model.Parameter.VZ0;
import static org.dragsweep.model.Parameter.WIDTH;
import static org.dragsweep.model.Parameter.X0;
import static org.dragsweep.model.Parameter.Y0;
import static org.dragsweep.model.Parameter.Z0;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Bounds;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Precision;

/** The rules that tie a sweep's parameters together. They are tested at the grid's corners, however large it is. */
final class SweepRules {
    static final long MOST_CONFIGURATIONS = 10_000_000_000_000L;

    /** The product of two such numbers still fits a float. */
    private static final double LARGEST_IN_F32 = 1e18;

    private final Place file;
    private final Map<Parameter, Axis> axes;
    private final Map<Parameter, Place> places;
    private final Findings findings;

    /** A parameter that has a place but no axis was given, with a mistake. */
    SweepRules(String file, Map<Parameter, Axis> axes, Map<Parameter, Place> places, Findings findings) {
        this.file = new Place(file, 0, "");
        this.axes = axes;
        this.places = places;
        this.findings = findings;
    }

    /** Gives the grid, or throws all the findings if there is a mistake among them. */
    Grid apply() {
        requireKeys();
        double size = axes.values().stream().mapToDouble(Axis::size).reduce(1, (a, b) -> a * b);
        if (size > (double) MOST_CONFIGURATIONS) {
            Parameter longest = Collections.max(
                            axes.entrySet(),
                            Comparator.comparingInt(entry -> entry.getValue().size()))
                    .getKey();
            findings.refuse(
                    place(longest),
                    "the grid has " + Numbers.rounded(size, 3)
                            + " configurations, and the limit is 1e13; shorten some axes");
            throw findings.refusal();
        }
        Grid grid = new Grid(axes);
        Configurations corners = grid.corners();
        // With a value missing, its default would stand in and might raise a false alarm.
        if (areSound(RADIUS, WIDTH, FLOOR, X0, Z0)) {
            keepOutOfWalls(corners);
        }
        if (corners.get(STEPS).max() > Bounds.STEP_COUNT.greatest()) {
            findings.refuse(
                    place(DURATION),
                    "takes " + Numbers.rounded(corners.get(STEPS).max(), 3)
                            + " steps at the smallest dt, and the limit is 1e9; shorten it or raise dt");
        }
        if (Field.list(grid.axis(PRECISION).extremes()).max() == Precision.F32.ordinal()) {
            fitSinglePrecision(corners);
        }
        if (findings.mistakes() > 0) {
            throw findings.refusal();
        }
        grid.swept()
                .forEach(parameter -> whyIdle(parameter, corners)
                        .ifPresent(reason ->
                                findings.warn(place(parameter), "this axis can have no effect, because " + reason)));
        return grid;
    }

    private Place place(Parameter parameter) {
        return places.getOrDefault(parameter, new Place(file.source(), 0, parameter.label()));
    }

    private boolean areSound(Parameter... parameters) {
        return Arrays.stream(parameters)
                .allMatch(parameter -> axes.containsKey(parameter) == places.containsKey(parameter));
    }

    private void requireKeys() {
        if (!places.containsKey(STEPPER)) {
            findings.refuse(
                    place(STEPPER), "is required; use one or a list of " + String.join(", ", STEPPER.choices()));
        }
        if (!places.containsKey(DT)) {
            findings.refuse(place(DT), "is required, in seconds, such as dt = 1/60");
        }
        if (!places.containsKey(STEPS) && !places.containsKey(DURATION)) {
            findings.refuse(place(STEPS), "either steps or duration is required, such as steps = 1200");
        }
        exclude(DURATION, STEPS);
        exclude(B_DT, B);
        exclude(LAUNCH_SPEED, VX0);
        exclude(LAUNCH_SPEED, VZ0);
        if (places.containsKey(LAUNCH_ANGLE) && !places.containsKey(LAUNCH_SPEED)) {
            findings.refuse(place(LAUNCH_ANGLE), "needs a launch_speed; or give vx0 and vz0 instead");
        }
    }

    private void exclude(Parameter alternative, Parameter usual) {
        if (places.containsKey(alternative) && places.containsKey(usual)) {
            findings.refuse(
                    place(alternative),
                    "both " + usual.label() + " and " + alternative.label()
                            + " are set; remove one (on the command line, with --set " + usual.label() + "=null)");
            axes.remove(alternative);
        }
    }

    private void keepOutOfWalls(Configurations corners) {
        Field radius = corners.get(RADIUS);
        if (Field.of(corners.get(FLOOR), corners.get(Z0), radius, (floor, z, r) -> floor * (r - z))
                        .max()
                > 0) {
            findings.refuse(
                    place(Z0),
                    "the body starts inside the floor; z0 is its centre, so it must be at least the radius, "
                            + Numbers.exact(radius.max()) + ", or be left out");
        }
        if (Field.of(corners.get(WIDTH), radius, (width, r) -> 2 * r - width).max() > 0) {
            findings.refuse(
                    place(WIDTH),
                    "the body does not fit between the walls; width must be at least twice the radius, "
                            + Numbers.exact(2 * radius.max()));
        } else if (Field.of(corners.get(WIDTH), corners.get(X0), radius, SweepRules::depthInSideWall)
                        .max()
                > 0) {
            findings.refuse(
                    place(X0),
                    "the body starts inside a wall; x0 is its centre, so it must be from radius to width - radius, or be left out");
        }
    }

    /** Forgives the rounding in width - radius. */
    private static double depthInSideWall(double width, double x, double radius) {
        return Math.max(radius - x, x - (width - radius) - 2 * Math.ulp(width));
    }

    private void fitSinglePrecision(Configurations corners) {
        Map<String, Double> sizes = new LinkedHashMap<>();
        Stream.of(DT, B, B_DT, RADIUS, WIDTH, X0, Y0, Z0, VX0, VY0, VZ0, LAUNCH_SPEED, Parameter.RESTITUTION)
                .forEach(parameter -> sizes.put(parameter.label(), magnitude(corners.get(parameter))));
        double k = magnitude(corners.quadraticDrag());
        double acceleration = magnitude(corners.gravity());
        for (Parameter thrust : List.of(THRUST_X, THRUST_Y, THRUST_Z)) {
            acceleration += magnitude(corners.perMass(thrust));
        }
        double seconds = magnitude(corners.get(STEPS).times(corners.get(DT)));
        sizes.put("the quadratic drag per mass", k);
        sizes.put("the quadratic drag per mass times dt", k * magnitude(corners.get(DT)));
        sizes.put("lift_factor / mass", magnitude(corners.perMass(LIFT_FACTOR)));
        sizes.put("gravity and thrust per mass", acceleration);
        sizes.put("the run's length", seconds);
        sizes.put("the speed of a free fall as long as the run", acceleration * seconds);
        sizes.entrySet().stream()
                .filter(size -> size.getValue() > LARGEST_IN_F32)
                .findFirst()
                .ifPresent(size -> findings.refuse(
                        place(PRECISION),
                        size.getKey() + " reaches " + Numbers.rounded(size.getValue(), 3)
                                + ", and f32 overflows past 1e18; use f64"));
    }

    private static double magnitude(Field field) {
        return Math.max(0, Math.max(field.max(), -field.min()));
    }

    private static Optional<String> whyIdle(Parameter parameter, Configurations corners) {
        Predicate<Parameter> none = other -> magnitude(corners.get(other)) == 0;
        boolean noWalls = none.test(FLOOR) && none.test(WIDTH);
        boolean noThrust = none.test(THRUST_X) && none.test(THRUST_Y) && none.test(THRUST_Z);
        boolean noQuadratic = corners.quadraticDrag().isAll(0);
        boolean noBuoyancy = none.test(BUOYANCY) || none.test(RHO);
        return switch (parameter) {
            case RESTITUTION, CONTACT, REST_SPEED -> because(noWalls, "there is no floor and no width");
            case MASS ->
                because(
                        noQuadratic && noThrust && noBuoyancy && none.test(LIFT_FACTOR),
                        "b is not divided by the mass, and there is no quadratic drag, thrust or lift");
            case CD, AREA, BUOYANCY -> because(none.test(RHO), "rho is 0");
            case RHO -> because(noBuoyancy && (none.test(CD) || none.test(AREA)), "cd or the area is 0");
            case RADIUS ->
                because(
                        noWalls
                                && noBuoyancy
                                && (none.test(RHO) || corners.get(AREA).isConstant()),
                        "there are no walls, and the drag does not depend on it");
            case DRAG_LAW -> because(noQuadratic, "there is no quadratic drag");
            case BURN_START, BURN_STOP -> because(noThrust, "there is no thrust");
            case LAUNCH_ANGLE -> because(none.test(LAUNCH_SPEED), "launch_speed is 0");
            default -> Optional.empty();
        };
    }

    private static Optional<String> because(boolean idle, String reason) {
        return idle ? Optional.of(reason) : Optional.empty();
    }
}
