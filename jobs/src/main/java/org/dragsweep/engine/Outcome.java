package org.dragsweep.engine;

/** What a flight leaves behind. {@code cuda/launch.cuh} lists these in the same order. */
public enum Outcome {
    /** A sum of {@link Symptom} bits. */
    SYMPTOMS,
    STEPS_RUN,
    X,
    Y,
    Z,
    VX,
    VY,
    VZ,
    /** The sums of a·a and a·a* over the steps. */
    SUM_AA,
    SUM_AB,
    REVERSALS,
    BOUNCES,
    TOP_SPEED2,
    ENERGY_GAIN,
    /** The greatest z in the tail; it means nothing if the body diverged or has no floor. */
    LATE_Z
}
