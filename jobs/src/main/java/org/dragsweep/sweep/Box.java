package org.dragsweep.sweep;

/** Consecutive configurations that form a box in the grid; cell i of the box has the id {@code firstId + i}. */
public record Box(long firstId, Configurations configurations) {
    public int size() {
        return configurations.size();
    }

    public long endId() {
        return firstId + size();
    }
}
