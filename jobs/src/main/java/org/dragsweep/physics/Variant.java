package org.dragsweep.physics;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.dragsweep.model.DragLaw;
import org.dragsweep.model.Precision;

/**
 * What a batch's programs are written for. It holds no swept value, so a program serves every box that shares it.
 *
 * @param resumed in a later leg of a recording, which of the carried values are not 0
 */
public record Variant(
        Stepper stepper,
        Precision precision,
        DragLaw law,
        Set<Coefficient> terms,
        Model model,
        Optional<Set<Integer>> resumed) {
    /** Whether the true acceleration can only shrink, but for lift, so that the {@link DragMonitor} settles most runs. */
    public boolean isJudgedByDrag() {
        return isJudgedByDrag(stepper, model);
    }

    public static boolean isJudgedByDrag(Stepper stepper, Model model) {
        return model.isPlain() && (stepper.facts().isPresent() || stepper.kind() == Stepper.Kind.INTEGRATOR);
    }

    /** In double and in even steps, under the stepper's limit. A stepper that has none stays as it is. */
    Variant refined() {
        return new Variant(
                stepper.limit().orElse(stepper), Precision.F64, law, terms, model.inEvenSteps(), Optional.empty());
    }

    Variant with(Coefficient term) {
        Set<Coefficient> more = EnumSet.copyOf(terms);
        more.add(term);
        return new Variant(stepper, precision, law, more, model, resumed);
    }

    boolean followsForces() {
        return stepper.kind() != Stepper.Kind.OWN_FORCES;
    }
}
