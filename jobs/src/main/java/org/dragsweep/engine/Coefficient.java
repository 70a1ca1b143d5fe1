package org.dragsweep.engine;

/** The numbers that describe a body to an engine. {@code cuda/launch.cuh} lists them in the same order. */
public enum Coefficient {
    H,
    B,
    K,
    /** lift_factor / mass. */
    LIFT,
    /** A damping rule's α and β, and (1 - α) / h, the linear drag that it really applies. */
    ALPHA,
    BETA,
    GAMMA,
    GRAVITY,
    /** Thrust / mass. */
    THRUST_X,
    THRUST_Y,
    THRUST_Z,
    /** THRUST_Z - GRAVITY, rounded once. */
    BURN_Z,
    /** The square of the acceleration that is put down to rounding, outside the burn and in it. */
    COAST_NOISE2,
    BURN_NOISE2,
    /** The square of the speed past which a body has diverged. */
    ESCAPE2,
    /** How far the centre can go toward each wall. */
    FLOOR(Double.NEGATIVE_INFINITY),
    LEFT(Double.NEGATIVE_INFINITY),
    RIGHT(Double.POSITIVE_INFINITY),
    /** Minus the restitution. */
    REBOUND,
    /** The share of its depth in a wall by which a body is put off it. */
    MIRROR,
    REST_SPEED,
    X0,
    Y0,
    Z0,
    VX0,
    VY0,
    VZ0,
    /** A probe's terminal speed. */
    TERMINAL,
    STEPS,
    /** Thrust acts in steps BURN_START to BURN_STOP - 1. */
    BURN_START,
    BURN_STOP,
    /** The stride between recorded states. */
    EVERY,
    /** The exact fall: g, λ, (λ - b) / 2, and the faded time of one step. */
    EXACT_G,
    EXACT_RATE,
    EXACT_BEND,
    EXACT_STEP;

    private final double idle;

    Coefficient() {
        this(0);
    }

    Coefficient(double idle) {
        this.idle = idle;
    }

    /** The value at which this coefficient has no effect, and which it has unless it is set. */
    public double idle() {
        return idle;
    }

    /** Step counts and the exact fall stay in double whatever the sweep's precision. */
    public boolean isRounded() {
        return compareTo(STEPS) < 0;
    }
}
