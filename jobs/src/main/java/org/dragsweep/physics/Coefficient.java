package org.dragsweep.physics;

import org.dragsweep.model.Labelled;

/** The numbers that describe a body to a program. One that a batch does not give is a term that is not there. */
public enum Coefficient implements Labelled {
    H,
    B,
    K,
    /** lift_factor / mass. */
    LIFT,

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
    /** How far the centre can go toward each wall; infinite for a body that lacks it. */
    FLOOR,
    LEFT,
    RIGHT,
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
    /** The number of steps in the tail. */
    TAIL,
    /** The size of acceleration against which rounding and stalls are measured, outside the burn. */
    SCALE,
    /** By how much a step of a finer flight advances n. */
    FRAME_SHARE,
    /** Thrust acts in steps BURN_START to BURN_STOP - 1. */
    BURN_START,
    BURN_STOP,
    /** The stride between samples, and how many steps were recorded before this run; the start is a sample if none. */
    EVERY,
    STEPS_BEFORE,
    /** The time step in double, for the samples' times. */
    DT,
    /** The exact fall: g, λ, (λ - b) / 2, and the discounted time of one step. */
    EXACT_G,
    EXACT_RATE,
    EXACT_BEND,
    EXACT_STEP;

    /** The name of its input. */
    @Override
    public String label() {
        return Labelled.fold(name());
    }
}
