package org.dragsweep.analysis;

/** The greatest distances so far between a run and its true motion. A state that is no number makes them none. */
final class Miss {
    private double position2;
    private double velocity2;

    /** The true motion's greatest displacement. */
    double reach;

    void add(double[] state, double[] truth) {
        position2 = Math.max(position2, distance2(state, truth, 0));
        velocity2 = Math.max(velocity2, distance2(state, truth, Samples.VX));
    }

    /** The square of the distance between two states' positions, or their velocities. */
    static double distance2(double[] one, double[] other, int first) {
        double x = one[first] - other[first];
        double y = one[first + 1] - other[first + 1];
        double z = one[first + 2] - other[first + 2];
        return x * x + y * y + z * z;
    }

    double position() {
        return Math.sqrt(position2);
    }

    double velocity() {
        return Math.sqrt(velocity2);
    }

    double relative() {
        return position2 == 0 ? 0 : position() / reach;
    }
}
