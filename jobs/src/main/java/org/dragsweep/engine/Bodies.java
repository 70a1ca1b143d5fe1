package org.dragsweep.engine;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import org.dragsweep.grid.Field;
import org.dragsweep.grid.Shape;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Precision;
import org.dragsweep.model.Scheme;
import org.dragsweep.model.Stepper;

/** A batch for an engine: bodies that share a stepper, a precision and a drag law. It is immutable. */
public final class Bodies {
    private final Stepper stepper;
    private final Precision precision;
    private final DragLaw dragLaw;
    private final Shape shape;
    private final Map<Coefficient, Field> coefficients;

    /** Bodies whose coefficients are all idle. The shape grows to hold those that are then set. */
    public Bodies(Stepper stepper, Precision precision, DragLaw dragLaw, Shape shape) {
        this(stepper, precision, dragLaw, shape, new EnumMap<>(Coefficient.class));
    }

    private Bodies(
            Stepper stepper, Precision precision, DragLaw dragLaw, Shape shape, Map<Coefficient, Field> coefficients) {
        this.stepper = stepper;
        this.precision = precision;
        this.dragLaw = dragLaw;
        this.shape = shape;
        this.coefficients = coefficients;
    }

    /** Sets a coefficient from its value in double, rounding it once to the batch's precision. */
    public Bodies with(Coefficient coefficient, Field value) {
        Map<Coefficient, Field> changed = new EnumMap<>(coefficients);
        boolean rounds = coefficient.isRounded() && precision != Precision.F64;
        changed.put(coefficient, rounds ? value.map(precision::round) : value);
        return new Bodies(stepper, precision, dragLaw, shape.join(value.shape()), changed);
    }

    /** Sets the step and the linear drag, and with them a damping rule's factors. */
    public Bodies withStep(Field h, Field b) {
        Bodies bodies = with(Coefficient.H, h).with(Coefficient.B, b);
        if (stepper.scheme() != Scheme.DAMPING_RULE) {
            return bodies;
        }
        Field z = b.times(h);
        bodies = bodies.with(Coefficient.ALPHA, z.map(stepper::amplification))
                .with(Coefficient.BETA, z.map(stepper::impulseShare));
        // From the rounded α, so that the rule's own acceleration is 0 where the body really settles.
        return bodies.with(
                Coefficient.GAMMA, Field.of(bodies.get(Coefficient.ALPHA), h, (alpha, dt) -> (1 - alpha) / dt));
    }

    /** Some of the bodies, as a list. */
    public Bodies pick(int[] cells) {
        Map<Coefficient, Field> picked = new EnumMap<>(Coefficient.class);
        coefficients.forEach((coefficient, field) -> picked.put(coefficient, field.pick(shape, cells)));
        return new Bodies(stepper, precision, dragLaw, new Shape(cells.length), picked);
    }

    public Field get(Coefficient coefficient) {
        Field field = coefficients.get(coefficient);
        return field == null ? Field.constant(coefficient.idle()) : field;
    }

    /** Whether any of these coefficients has an effect on any body. An engine skips the work of those that have none. */
    public boolean uses(Coefficient... any) {
        return Arrays.stream(any).anyMatch(coefficient -> !get(coefficient).isAll(coefficient.idle()));
    }

    public Stepper stepper() {
        return stepper;
    }

    public Precision precision() {
        return precision;
    }

    public DragLaw dragLaw() {
        return dragLaw;
    }

    public Shape shape() {
        return shape;
    }

    public int size() {
        return shape.size();
    }
}
