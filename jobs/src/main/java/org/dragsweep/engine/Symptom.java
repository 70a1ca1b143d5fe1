package org.dragsweep.engine;

/** What an engine saw a flight do; the regime follows from these. {@code cuda/launch.cuh} has the same order. */
public enum Symptom {
    ESCAPED,
    /** A step in the tail grew, chattered, or reversed and held. */
    GREW,
    /** With lift: the tail's peak acceleration passed that of the stretch before it, and neither had a put-back. */
    SWELLED,
    STALLED,
    REVERSED;

    public int bit() {
        return 1 << ordinal();
    }

    public boolean isIn(double symptoms) {
        return ((int) symptoms & bit()) != 0;
    }
}
