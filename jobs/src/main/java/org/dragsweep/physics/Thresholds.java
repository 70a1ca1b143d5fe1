package org.dragsweep.physics;

/** The constants in the rules for the regimes. */
public final class Thresholds {
    /** The noise is this many machine epsilons of the acceleration's scale. */
    public static final double NOISE_EPSILONS = 1024;

    /** The 1% in the rules for chatter and for a gain of energy. */
    static final double NOTICEABLE = 0.01;

    private Thresholds() {}
}
