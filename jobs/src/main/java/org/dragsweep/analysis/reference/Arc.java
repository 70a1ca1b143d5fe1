package org.dragsweep.analysis.reference;

/** A smooth stretch of motion. Times and displacements count from its start, so that the least hop keeps its digits. */
interface Arc {
    double displacement(int axis, double seconds);

    double velocity(int axis, double seconds);

    /** Fills in x, y, z, vx, vy and vz, for an arc that starts at some position. */
    default void stateAt(double[] origin, double seconds, double[] state) {
        for (int axis = 0; axis < 3; axis++) {
            state[axis] = origin[axis] + displacement(axis, seconds);
            state[3 + axis] = velocity(axis, seconds);
        }
    }
}
