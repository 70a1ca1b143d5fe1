package org.dragsweep.engine.cpu.wide;

/** A compiled loop over the lanes of a block. */
public interface Pass {
    /**
     * Runs over the whole vectors that begin at {@code from} and cover the lanes before {@code to}.
     *
     * @param slots the array of a {@link Lanes}
     * @return whether an expectation failed in some lane
     */
    boolean run(Object slots, int from, int to);
}
