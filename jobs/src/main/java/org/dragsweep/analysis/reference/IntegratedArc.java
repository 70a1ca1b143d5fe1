package org.dragsweep.analysis.reference;

/** One step of the {@link Collocation} method: a polynomial for the displacement on each axis, and one for the velocity. */
final class IntegratedArc implements Arc {
    private static final double[] NODES = Collocation.NODES;

    private final double length;

    /** Newton's divided differences of each, one after another. */
    private final double[] differences = new double[6 * NODES.length];

    /** A bit for each that is not 0 throughout. */
    private final int moving;

    /** Through some values of the six, at each of the nodes. */
    IntegratedArc(double length, double[][] values) {
        this.length = length;
        int bits = 0;
        for (int part = 0; part < 6; part++) {
            int first = part * NODES.length;
            for (int node = 0; node < NODES.length; node++) {
                differences[first + node] = values[node][part];
                bits |= values[node][part] != 0 ? 1 << part : 0;
            }
            for (int order = 1; order < NODES.length && (bits >> part) != 0; order++) {
                for (int node = NODES.length - 1; node >= order; node--) {
                    differences[first + node] = (differences[first + node] - differences[first + node - 1])
                            / (NODES[node] - NODES[node - order]);
                }
            }
        }
        this.moving = bits;
    }

    double length() {
        return length;
    }

    @Override
    public double displacement(int axis, double seconds) {
        return evaluate(axis, seconds / length);
    }

    @Override
    public double velocity(int axis, double seconds) {
        return evaluate(3 + axis, seconds / length);
    }

    private double evaluate(int part, double share) {
        double sum = 0;
        for (int node = NODES.length - 1; node >= 0 && (moving & 1 << part) != 0; node--) {
            sum = sum * (share - NODES[node]) + differences[part * NODES.length + node];
        }
        return sum;
    }
}
