package org.dragsweep.engine.cuda;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.dragsweep.engine.Bodies;
import org.dragsweep.engine.Coefficient;
import org.dragsweep.model.DragLaw;

/** The terms that some body of a batch uses. {@code cuda/launch.cuh} lists them in the same order. */
enum Term {
    QUADRATIC,
    PER_AXIS,
    WALLS,
    SOFT_WALLS,
    LIFT,
    THRUST,
    /** Motion along y. */
    DEPTH;

    static Set<Term> usedBy(Bodies bodies) {
        return Arrays.stream(values()).filter(term -> term.isUsedBy(bodies)).collect(Collectors.toSet());
    }

    private boolean isUsedBy(Bodies bodies) {
        return switch (this) {
            case QUADRATIC -> bodies.uses(Coefficient.K);
            case PER_AXIS -> bodies.dragLaw() == DragLaw.PER_AXIS;
            case WALLS -> bodies.uses(Coefficient.FLOOR, Coefficient.LEFT, Coefficient.RIGHT);
            case SOFT_WALLS -> bodies.uses(Coefficient.MIRROR, Coefficient.REST_SPEED);
            case LIFT -> bodies.uses(Coefficient.LIFT);
            case THRUST -> bodies.uses(Coefficient.BURN_STOP);
            case DEPTH -> bodies.uses(Coefficient.VY0, Coefficient.THRUST_Y);
        };
    }

    /** The leanest of the flight kernels of {@code cuda/kernels.cu} that has all these terms. */
    static String flightKernel(Set<Term> terms) {
        if (!EnumSet.of(QUADRATIC, PER_AXIS, WALLS).containsAll(terms)) {
            return "fly_general";
        }
        return !terms.contains(QUADRATIC) ? "fly_linear" : terms.contains(PER_AXIS) ? "fly_per_axis" : "fly_vector";
    }
}
