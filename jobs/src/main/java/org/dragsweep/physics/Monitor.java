package org.dragsweep.physics;

import java.util.Map;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Stage;
import org.dragsweep.model.Labelled;

/** Watches a flight's steps, to give it its regime. */
interface Monitor {
    /** Adds what every step watches for. */
    Stage watch(Stage step);

    /** Adds what counts only from the last step before the tail. */
    Stage watchLate(Stage step);

    /** How many steps have reversed so far. */
    Node reversals();

    /** What it has found at the end of the run: the reversals, the amplification, the regime so far and the judge's findings. */
    Map<Labelled, Node> findings(Node bounces);

    static Node amplification(Node products, Node squares) {
        return squares.isFinite().choose(products.over(squares), squares.constant(Double.NaN));
    }
}
