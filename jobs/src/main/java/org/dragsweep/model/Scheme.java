package org.dragsweep.model;

/** The arithmetic of a step. Each engine has one small piece of code for each; several steppers may share one. */
public enum Scheme {
    EULER,
    SYMPLECTIC_EULER,
    KINEMATIC,
    DRAG_GRAVITY,
    LAGGED,
    MIDPOINT,
    HEUN,
    RK4,
    /** w = α v + β F h, where α and β stand for the linear drag and F is the rest of the acceleration. */
    DAMPING_RULE
}
