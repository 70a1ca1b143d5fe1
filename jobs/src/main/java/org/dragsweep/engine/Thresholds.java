package org.dragsweep.engine;

import org.dragsweep.model.Precision;

/** The constants in the rules for the regimes. {@code cuda/flight.cuh} has the same ones. */
public final class Thresholds {
    /** τ: the relative change in |a|² below which a step neither grows nor decays. */
    public static final double TAU = 1e-4;

    /** The noise is this many machine epsilons of the acceleration's scale. */
    public static final double NOISE_EPSILONS = 1024;

    /** The 1% in the rules for chatter, stalling and a swelling phugoid. */
    public static final double NOTICEABLE = 0.01;

    private Thresholds() {}

    /** Turns the squared noise into the squared acceleration that a stalled body must have. */
    public static double stallOverNoise2(Precision precision) {
        double ratio = NOTICEABLE / (NOISE_EPSILONS * precision.epsilon());
        return ratio * ratio;
    }
}
