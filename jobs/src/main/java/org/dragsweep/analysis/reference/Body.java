package org.dragsweep.analysis.reference;

import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.DragLaw;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Specimen;
import org.dragsweep.physics.Stepper;
import org.dragsweep.physics.TrueRates;
import org.dragsweep.sweep.Configurations;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Quantities;

/**
 * Everything that the true motion depends on, and so nothing of the precision, the step, or a stepper that follows the forces.
 *
 * @param lift lift_factor / mass
 * @param thrust thrust / mass
 * @param floor how far the centre can go toward each wall; infinite where there is none
 */
public record Body(
        DragLaw law,
        double b,
        double k,
        double lift,
        double gravity,
        Vector thrust,
        double burnStart,
        double burnStop,
        double floor,
        double left,
        double right,
        double restitution,
        double restSpeed,
        Vector position,
        Vector velocity,
        Optional<Formulas> formulas) {
    /** A sweep's own forces, or a plain rule's, with this body's inputs. They replace the built-in coefficients. */
    public record Formulas(TrueRates rates, Specimen inputs) {}

    public record Vector(double x, double y, double z) {
        double[] toArray() {
            return new double[] {x, y, z};
        }
    }

    /**
     * Gives the body in each cell of some configurations that have a true motion. There are none where that has no rates, or is a
     * rule's between walls, since the rule's velocity need not be the rate of its position.
     */
    public static Optional<IntFunction<Body>> in(Configurations configurations) {
        Stepper stepper = configurations.stepper();
        Model model = configurations.definitions().model();
        boolean own = stepper.kind() == Stepper.Kind.OWN_FORCES;
        if (own && Stream.of(Parameter.FLOOR, Parameter.WIDTH).anyMatch(configurations.inPlay()::contains)) {
            return Optional.empty();
        }
        return !own && model.isPlain()
                ? Optional.of(in(configurations, Optional.empty()))
                : TrueRates.of(model, configurations.dragLaw(), stepper)
                        .map(rates -> in(configurations, Optional.of(rates)));
    }

    private static IntFunction<Body> in(Configurations configurations, Optional<TrueRates> rates) {
        Map<String, Field> inputs = rates.stream()
                .flatMap(own -> own.free().inputs().stream())
                .collect(Collectors.toMap(
                        input -> input,
                        input -> configurations.get(configurations.definitions().reading(input))));
        Field k = configurations.get(Quantities.QUADRATIC_DRAG);
        Field gravity = configurations.get(Quantities.GRAVITY);
        Field floor = configurations.get(Quantities.FLOOR_LIMIT);
        Field left = configurations.get(Quantities.LEFT_LIMIT);
        Field right = configurations.get(Quantities.RIGHT_LIMIT);
        Shape shape = configurations.shape();
        return cell -> {
            ToDoubleFunction<Parameter> given =
                    parameter -> configurations.get(parameter).at(shape, cell);
            ToDoubleFunction<Parameter> perMass =
                    force -> given.applyAsDouble(force) / given.applyAsDouble(Parameter.MASS);
            double stop = given.applyAsDouble(Parameter.BURN_STOP);
            return new Body(
                    configurations.dragLaw(),
                    given.applyAsDouble(Parameter.B),
                    k.at(shape, cell),
                    perMass.applyAsDouble(Parameter.LIFT_FACTOR),
                    gravity.at(shape, cell),
                    vector(perMass, Parameter.THRUST_X, Parameter.THRUST_Y, Parameter.THRUST_Z),
                    given.applyAsDouble(Parameter.BURN_START),
                    Double.isNaN(stop) ? Double.POSITIVE_INFINITY : stop,
                    floor.at(shape, cell),
                    left.at(shape, cell),
                    right.at(shape, cell),
                    given.applyAsDouble(Parameter.RESTITUTION),
                    given.applyAsDouble(Parameter.REST_SPEED),
                    vector(given, Parameter.X0, Parameter.Y0, Parameter.Z0),
                    vector(given, Parameter.VX0, Parameter.VY0, Parameter.VZ0),
                    rates.map(own -> new Formulas(
                            own,
                            new Specimen(inputs.entrySet().stream()
                                    .collect(Collectors.toMap(
                                            Map.Entry::getKey,
                                            input -> input.getValue().at(shape, cell)))))));
        };
    }

    private static Vector vector(ToDoubleFunction<Parameter> value, Parameter x, Parameter y, Parameter z) {
        return new Vector(value.applyAsDouble(x), value.applyAsDouble(y), value.applyAsDouble(z));
    }

    /** a0 from a moment on. */
    double[] push(double time) {
        double[] push = time >= burnStart && time < burnStop ? thrust.toArray() : new double[3];
        push[2] -= gravity;
        return push;
    }

    /** When a0 next changes. */
    double nextChange(double time) {
        return time < burnStart ? burnStart : time < burnStop ? burnStop : Double.POSITIVE_INFINITY;
    }

    /** From a moment on, until the thrust next changes. It serves one thread. */
    Rates rates(double from) {
        double[] push = push(from);
        return formulas.isPresent()
                ? new FormulaRates(formulas.get(), from >= burnStart && from < burnStop)
                : (time, state) -> rates(push, state[3], state[4], state[5]);
    }

    private double[] rates(double[] push, double vx, double vy, double vz) {
        double speed = Math.sqrt(vx * vx + vy * vy + vz * vz);
        return new double[] {
            vx,
            vy,
            vz,
            push[0] - lift * speed * vz - drag(vx, speed),
            push[1] - drag(vy, speed),
            push[2] + lift * speed * vx - drag(vz, speed)
        };
    }

    private double drag(double v, double speed) {
        return (b + k * (law == DragLaw.VECTOR ? speed : Math.abs(v))) * v;
    }
}
