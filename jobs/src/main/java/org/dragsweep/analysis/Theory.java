package org.dragsweep.analysis;

import java.util.EnumMap;
import java.util.Map;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Column;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Fall;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Regime;
import org.dragsweep.model.Scheme;
import org.dragsweep.model.Stepper;

/** What linearising a step about terminal speed predicts, to stand beside what was measured. */
public final class Theory {
    private Theory() {}

    public static Map<Column, Field> of(Dynamics dynamics) {
        Stepper stepper = dynamics.configurations.stepper();
        DragLaw law = dynamics.configurations.dragLaw();
        Field push = dynamics.lastPush(law);
        Field rate = Field.of(dynamics.b, dynamics.k, push, dynamics.lift, (b, k, g, lift) -> {
            double lambda = Fall.rate(b, k, g);
            return lift != 0 || lambda == 0 ? Double.NaN : lambda;
        });
        Field stiffness = Field.of(rate, dynamics.h, (lambda, h) -> Numbers.twelveDigits(lambda * h));
        Field amplification = amplification(stepper, dynamics.configurations.get(Parameter.B_DT), stiffness);

        Map<Column, Field> theory = new EnumMap<>(Column.class);
        theory.put(
                Column.LAUNCH_STIFFNESS,
                Field.of(
                        dynamics.b,
                        dynamics.k,
                        dynamics.launchSize(law),
                        dynamics.h,
                        (b, k, size, h) -> Numbers.twelveDigits((b + k * size) * h)));
        theory.put(Column.TERMINAL_SPEED, Field.of(dynamics.b, rate, push, Fall::terminalSpeed));
        theory.put(Column.STIFFNESS, stiffness);
        theory.put(Column.THEORY_AMPLIFICATION, amplification);
        theory.put(Column.THEORY_REGIME, Field.of(amplification, stiffness, Theory::regime));
        return theory;
    }

    /** In terms of z = b h and s = λ h. At terminal speed k v h = (s - z) / 2, and 4 k G h² = s² - z². */
    private static Field amplification(Stepper stepper, Field bDt, Field stiffness) {
        if (stepper == Stepper.LAGGED) {
            return Field.of(bDt, stiffness, (z, s) -> (1 - (s - z) / 2) / (1 + (s + z) / 2));
        }
        if (stepper.scheme() != Scheme.DAMPING_RULE) {
            return stiffness.map(stepper::amplification);
        }
        // Taken where the rule itself settles: (1 - α) v = β h (G - k v²), where its derivative is α - 2 β k v h.
        return Field.of(bDt, stiffness, (z, s) -> {
            double alpha = stepper.amplification(z);
            double beta = stepper.impulseShare(z);
            return s <= z ? alpha : 1 - Math.sqrt((1 - alpha) * (1 - alpha) + beta * beta * (s - z) * (s + z));
        });
    }

    private static double regime(double amplification, double stiffness) {
        if (Double.isNaN(amplification)) {
            return Double.NaN;
        }
        // At a tiny stiffness, 1 - λ h rounds to 1.
        boolean unstable = Math.abs(amplification) >= 1 && stiffness > 1;
        return (unstable ? Regime.UNSTABLE : amplification < 0 ? Regime.RINGING : Regime.STABLE).ordinal();
    }
}
