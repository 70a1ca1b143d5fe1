package org.dragsweep.physics;

import java.util.Map;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Stage;
import org.dragsweep.judge.Finding;
import org.dragsweep.judge.Screen;
import org.dragsweep.model.Labelled;

/** Puts a flight under any forces before the judge's {@link Screen}. */
final class AnyForcesMonitor implements Monitor {
    private final Zigzags zigzags;
    private final Map<Labelled, Node> found;
    private final Stage screening;

    AnyForcesMonitor(Terms terms, Motion body, Sums sums) {
        Screen screen = new Screen(Components.judged(terms, body));
        Node firstForce =
                terms.program.atStart(body.forces.acceleration(body.state).length());
        this.zigzags = new Zigzags(terms, body, sums);
        this.found = terms.variant.stepper().limit().isEmpty()
                ? screen.findingsAlone()
                : screen.findings(body.clock.fails().or(firstForce.isFinite().not()));
        found.put(Finding.UNSOLVED, terms.program.exited().and(body.stepping.step.unsolved()));
        found.putAll(zigzags.findings());
        this.screening = screen.schedule();
    }

    @Override
    public Stage watch(Stage step) {
        return zigzags.watch(step.and(screening));
    }

    @Override
    public Stage watchLate(Stage step) {
        return step;
    }

    @Override
    public Node reversals() {
        return zigzags.count();
    }

    @Override
    public Map<Labelled, Node> findings(Node bounces) {
        return found;
    }
}
