package org.dragsweep.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.hipparchus.exception.MathRuntimeException;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SchurTransformer;

/**
 * What matters of a small Jacobian's eigenvalues.
 *
 * @param radius their greatest size
 * @param leading the real part of the one that has it
 * @param growth their greatest real part
 */
record Spectrum(double radius, double leading, double growth) {
    static final Spectrum NONE = new Spectrum(Double.NaN, Double.NaN, Double.NaN);

    /**
     * Leaves out each part of the state that nothing depends on, such as a position that no force feels.
     *
     * @param neutral the eigenvalue of such a part: 0 for a rate of change, and 1 for a step
     */
    static Spectrum of(double[][] jacobian, double neutral) {
        int size = jacobian.length;
        int felt = (1 << size) - 1;
        for (int before = 0; felt != before; ) {
            before = felt;
            for (int column = 0; column < size; column++) {
                boolean idle = true;
                for (int row = 0; row < size; row++) {
                    idle &= !has(felt, row) || jacobian[row][column] == (row == column ? neutral : 0);
                }
                felt &= idle ? ~(1 << column) : ~0;
            }
        }
        Spectrum all = null;
        for (int block; felt != 0; felt &= ~block) {
            block = coupled(jacobian, felt);
            Spectrum own = ofBlock(jacobian, block);
            all = all == null ? own : all.and(own);
        }
        return all == null ? NONE : all;
    }

    private static boolean has(int set, int part) {
        return (set >> part & 1) == 1;
    }

    /** The first of some parts, and all that are linked to it. Most blocks are one axis, which has a closed form. */
    private static int coupled(double[][] jacobian, int among) {
        int block = Integer.lowestOneBit(among);
        for (int before = 0; block != before; ) {
            before = block;
            for (int row = 0; row < jacobian.length; row++) {
                for (int column = 0; column < jacobian.length; column++) {
                    int pair = 1 << row | 1 << column;
                    block |= jacobian[row][column] != 0 && (pair & among) == pair && (pair & block) != 0 ? pair : 0;
                }
            }
        }
        return block;
    }

    private static Spectrum ofBlock(double[][] m, int block) {
        int i = Integer.numberOfTrailingZeros(block);
        int j = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(block);
        if (Integer.bitCount(block) == 1) {
            return one(m[i][i], 0);
        }
        if (Integer.bitCount(block) == 2) {
            double mean = (m[i][i] + m[j][j]) / 2;
            return pair(mean, (m[i][i] - mean) * (m[i][i] - mean) + m[i][j] * m[j][i]);
        }
        int[] parts =
                IntStream.range(0, m.length).filter(part -> has(block, part)).toArray();
        RealMatrix whole = MatrixUtils.createRealMatrix(m).getSubMatrix(parts, parts);
        // The iteration can fail to reach the least tolerance, which tells most near a radius of 1.
        return ofSchur(whole, Double.MIN_NORMAL)
                .or(() -> ofSchur(whole, Math.ulp(1.0)))
                .orElse(NONE);
    }

    /** Hipparchus's own eigenvalues take any trace of rounding below the diagonal for a complex pair. */
    private static Optional<Spectrum> ofSchur(RealMatrix matrix, double tolerance) {
        try {
            double[][] t = new SchurTransformer(matrix, tolerance).getT().getData();
            List<Spectrum> found = new ArrayList<>();
            for (int i = 0; i < t.length; i++) {
                if (i + 1 == t.length || Math.abs(t[i + 1][i]) <= negligible(t, i, tolerance)) {
                    found.add(one(t[i][i], 0));
                } else {
                    double half = (t[i][i] - t[i + 1][i + 1]) / 2;
                    found.add(pair(t[i + 1][i + 1] + half, half * half + t[i + 1][i] * t[i][i + 1]));
                    i++;
                }
            }
            return found.stream().reduce(Spectrum::and);
        } catch (MathRuntimeException e) {
            return Optional.empty();
        }
    }

    private static double negligible(double[][] t, int i, double tolerance) {
        return tolerance * (Math.abs(t[i][i]) + Math.abs(t[i + 1][i + 1]));
    }

    private static Spectrum pair(double mean, double spread2) {
        return spread2 < 0
                ? one(mean, Math.sqrt(-spread2))
                : one(mean + Math.sqrt(spread2), 0).and(one(mean - Math.sqrt(spread2), 0));
    }

    private static Spectrum one(double real, double imaginary) {
        return new Spectrum(
                imaginary == 0 ? Math.abs(real) : Math.sqrt(real * real + imaginary * imaginary), real, real);
    }

    private Spectrum and(Spectrum other) {
        return new Spectrum(
                Math.max(radius, other.radius),
                other.radius > radius ? other.leading : leading,
                Math.max(growth, other.growth));
    }
}
