package org.dragsweep.engine;

import java.util.Map;
import java.util.Set;
import org.dragsweep.grid.Field;

/**
 * Steps batches of bodies. All engines do the same operations in the same order, and so agree bit for bit, but for
 * the sign of a zero. An engine serves one thread at a time.
 */
public interface Engine extends AutoCloseable {
    /**
     * A flight's sums are kept in the sweep's precision for this many steps at a time and then added up in double, so
     * that a long single-precision run neither saturates them nor needs double arithmetic in its step loop.
     */
    int EPOCH_STEPS = 4096;

    /** The kind of engine and its hardware, for people to read. */
    String name();

    /** Runs each body until it diverges or has done its steps, and gives at least the outcomes that are wanted. */
    Map<Outcome, Field> fly(Bodies bodies, Set<Outcome> wanted);

    /** Drops each probe from rest beside the exact fall, and throws a second one at its starting velocity. */
    Map<ProbeOutcome, Field> probe(Bodies probes);

    /**
     * Runs each body for its steps, with no test for divergence. Its state after each {@link Coefficient#EVERY} steps
     * and after the last goes to consecutive rows of {@code states}, from {@code firstRows[body]} on.
     *
     * @param states the columns x, y, z, vx, vy and vz
     */
    void record(Bodies bodies, int[] firstRows, double[][] states);

    @Override
    void close();
}
