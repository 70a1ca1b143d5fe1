package org.dragsweep.sweep;

import org.dragsweep.grid.Field;

/**
 * Consecutive configurations that form a box in the grid; cell i of the box has the id {@code firstId + i}.
 *
 * @param caseIndices each cell's row among the sweep's cases, if it has any
 */
public record Box(long firstId, Configurations configurations, Field caseIndices) {
    public int size() {
        return configurations.size();
    }

    public long endId() {
        return firstId + size();
    }
}
