package org.dragsweep.engine.cpu;

import org.dragsweep.engine.cpu.wide.PassWriter;
import org.dragsweep.engine.cpu.wide.Wide;
import org.dragsweep.engine.cpu.wide.Wide3;
import org.dragsweep.model.Scheme;

/**
 * One step of each scheme, before the walls act. The twin of {@code cuda/steppers.cuh}.
 *
 * @param velocity the new velocity, w
 * @param displacement p' - p
 */
record Step(Wide3 velocity, Wide3 displacement) {
    static Step take(PassWriter pass, Scheme scheme, Forces forces, Wide3 v) {
        Wide h = pass.load(Slot.H);
        Wide3 eulerVelocity = v.plus(forces.acceleration(v).times(h));
        return switch (scheme) {
            case EULER -> new Step(eulerVelocity, v.times(h));
            case SYMPLECTIC_EULER -> movingAt(eulerVelocity, h);
            case KINEMATIC -> new Step(eulerVelocity, v.plus(eulerVelocity).times(h.times(0.5)));
            case DRAG_GRAVITY -> dragGravity(forces, v, h);
            case LAGGED -> lagged(forces, v, h);
            case MIDPOINT -> midpoint(forces, v, h);
            case HEUN -> heun(forces, v, eulerVelocity, h);
            case RK4 -> rk4(forces, v, h);
            case DAMPING_RULE ->
                movingAt(v.times(pass.load(Slot.ALPHA)).plus(forces.ruleForce(v).times(h)), h);
        };
    }

    private static Step movingAt(Wide3 w, Wide h) {
        return new Step(w, w.times(h));
    }

    /**
     * Backward Euler in closed form. With u = v + (a0 + lift) h and B = 1 + b h, it asks for w (B + k h size(w)) = u.
     * So w = u / D, where D = B + k h size(u) / D: the positive root of D² - B D - k h size(u).
     */
    private static Step dragGravity(Forces forces, Wide3 v, Wide h) {
        Wide3 u = v.plus(forces.push(v).times(h));
        Wide linear = forces.b.times(h).plus(1);
        if (forces.k.is(0)) {
            return movingAt(u.over(Wide3.all(linear)), h);
        }
        Wide quadratic = forces.k.times(4).times(h);
        Wide3 divisor = forces.size(u)
                .map(size -> linear.plus(
                                linear.squared().plus(quadratic.times(size)).sqrt())
                        .times(0.5));
        return movingAt(u.over(divisor), h);
    }

    private static Step lagged(Forces forces, Wide3 v, Wide h) {
        Wide3 u = v.plus(forces.push(v).times(h));
        return movingAt(u.over(forces.dragRate(v).map(rate -> rate.times(h).plus(1))), h);
    }

    private static Step midpoint(Forces forces, Wide3 v, Wide h) {
        Wide3 halfway = v.plus(forces.acceleration(v).times(h.times(0.5)));
        return new Step(v.plus(forces.acceleration(halfway).times(h)), halfway.times(h));
    }

    private static Step heun(Forces forces, Wide3 v, Wide3 guess, Wide h) {
        Wide half = h.times(0.5);
        Wide3 both = forces.acceleration(v).plus(forces.acceleration(guess));
        return new Step(v.plus(both.times(half)), v.plus(guess).times(half));
    }

    private static Step rk4(Forces forces, Wide3 v, Wide h) {
        Wide half = h.times(0.5);
        Wide3 a1 = forces.acceleration(v);
        Wide3 v2 = v.plus(a1.times(half));
        Wide3 a2 = forces.acceleration(v2);
        Wide3 v3 = v.plus(a2.times(half));
        Wide3 a3 = forces.acceleration(v3);
        Wide3 v4 = v.plus(a3.times(h));
        Wide3 a4 = forces.acceleration(v4);
        Wide sixth = h.over(6);
        return new Step(
                v.plus(simpson(a1, a2, a3, a4).times(sixth)),
                simpson(v, v2, v3, v4).times(sixth));
    }

    private static Wide3 simpson(Wide3 first, Wide3 second, Wide3 third, Wide3 last) {
        Wide3 middle = second.plus(third);
        return first.plus(last).plus(middle.plus(middle));
    }
}
