package org.dragsweep.analysis;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.dragsweep.grid.Field;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Fall;
import org.dragsweep.model.Regime;
import org.dragsweep.physics.Bodies;
import org.dragsweep.physics.Coefficient;
import org.dragsweep.physics.Facts;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Stepper;
import org.dragsweep.sweep.Configurations;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Quantities;
import org.jspecify.annotations.Nullable;

/** What a step does at the steady state. A run shows that only if it lasts long enough to get there, so it is worked out instead. */
public final class Settling {
    /** Below this b h, 1 - α is mostly rounding, and no rule is off by more than b h. */
    private static final double LEAST_DAMPING = 1e-7;

    /** An amplification that adds a tenth in 65,536 steps. */
    private static final double VISIBLE_GROWTH = 1 + 1.5e-6;

    /** A step that only just repels is this many times as long as one that shows what the model does. */
    private static final double SHORTER = 16;

    private final Configurations bodies;
    private final Dynamics dynamics;

    /** Lift has a steady glide too, of which the closed forms know nothing. */
    private final boolean hasClosedForm;

    private JacobianTheory.@Nullable Settled settled;

    public Settling(Configurations bodies) {
        this.bodies = bodies;
        this.dynamics = new Dynamics(bodies);
        this.hasClosedForm = dynamics.isPlain()
                && bodies.stepper().facts().isPresent()
                && !bodies.inPlay().contains(Parameter.LIFT_FACTOR);
    }

    /**
     * 1 where the step's steady state repels and the model's attracts. About one that does neither, as an undamped spring's, many
     * a sound step adds a trace, so there it must be visible.
     */
    public Field repels() {
        if (hasClosedForm) {
            Field stiffness = Theory.stiffness(dynamics);
            return Field.of(Theory.amplification(bodies, stiffness), stiffness, Theory::regime)
                    .map(regime -> regime == Regime.UNSTABLE.ordinal() ? 1 : 0);
        }
        Field visible = Field.of(
                settled().regime(),
                settled().amplification(),
                (regime, factor) ->
                        regime != Regime.UNSTABLE.ordinal() ? 0 : Math.abs(factor) >= VISIBLE_GROWTH ? 1 : Double.NaN);
        return visible.orElse(() -> JacobianTheory.of(
                        dynamics, named().with(Coefficient.H, dynamics.h.map(h -> h / SHORTER)))
                .settled()
                .amplification()
                .map(factor -> Math.abs(factor) < 1 - 1e-12 ? 1 : 0));
    }

    private JacobianTheory.Settled settled() {
        settled =
                settled != null ? settled : JacobianTheory.of(dynamics, named()).settled();
        return settled;
    }

    /** Jacobians read the parameters by name, which a sweep with no scripts does not otherwise pass on. */
    private Bodies named() {
        return dynamics.bodies()
                .with(bodies.definitions().parameters().stream()
                        .collect(Collectors.toMap(parameter -> Model.input(parameter.label()), bodies::get)));
    }

    /**
     * The speed at which the stepper lets a fall settle, over the true one: under gravity or, where there is none, under thrust. It is
     * 1 if neither acts, and NULL where it is not known.
     */
    public Field speedRatio() {
        if (bodies.stepper().kind() == Stepper.Kind.INTEGRATOR) {
            return Field.constant(1);
        }
        if (!hasClosedForm) {
            return settled().speedRatio();
        }
        Facts.DampingRule rule = (Facts.DampingRule) bodies.stepper().facts().orElseThrow();
        DoubleUnaryOperator kept = rule.amplification();
        DoubleUnaryOperator share = rule.impulseShare();
        Field thrust = Field.of(
                bodies.get(Quantities.perMass(Parameter.THRUST_X)),
                bodies.get(Quantities.perMass(Parameter.THRUST_Y)),
                bodies.get(Quantities.perMass(Parameter.THRUST_Z)),
                DragLaw.VECTOR::greatestSize);
        Field push = Field.of(bodies.get(Quantities.GRAVITY), thrust, (g, force) -> g == 0 ? force : Math.abs(g));
        return Field.of(
                bodies.get(Parameter.B),
                bodies.get(Quantities.QUADRATIC_DRAG),
                push,
                bodies.get(Parameter.DT),
                (b, k, g, h) -> {
                    if (g == 0 || b * h < LEAST_DAMPING) {
                        return 1;
                    }
                    // It settles where (1 - α) v = β h (g - k v²), as a true fall would under this linear drag.
                    double felt = (1 - kept.applyAsDouble(b * h)) / (share.applyAsDouble(b * h) * h);
                    return terminalSpeed(felt, k, g) / terminalSpeed(b, k, g);
                });
    }

    private static double terminalSpeed(double b, double k, double g) {
        return Fall.terminalSpeed(b, Fall.rate(b, k, g), g);
    }
}
