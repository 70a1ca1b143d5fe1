package org.dragsweep.judge;

import java.util.Optional;
import org.dragsweep.ir.Node;

/**
 * One number of a state.
 *
 * @param name its place among the names that a {@link Reason} can give
 * @param group the same for the components of one vector
 * @param now its variable
 * @param next its value after the step
 * @param rate how fast it truly changes in this state, where that is known
 * @param jumps whether this step moves it at a stroke, as a wall does
 * @param free its step before any wall acts, if it makes sense to take that again for this component alone
 * @param usualRate what a rate that is left over counts against; 0 for its first rate
 * @param grain how much of a move may be rounding, in this state
 * @param scalesWithStep whether its very size may depend on the length of a step, so that only its growth can be compared
 * @param countsOnceJumped whether nothing but its own jumps feels it, so that until the first it only reports on the others
 */
public record Component(
        int name,
        int group,
        Node now,
        Node next,
        Optional<Node> rate,
        Node jumps,
        Optional<Free> free,
        Node usualRate,
        Node grain,
        boolean scalesWithStep,
        boolean countsOnceJumped) {
    /** Its next value, and whether the rule itself made that a jump. */
    public record Free(Node next, Node jumps) {}
}
