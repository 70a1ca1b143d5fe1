package org.dragsweep.physics;

import java.util.Map;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Stage;
import org.dragsweep.judge.Finding;
import org.dragsweep.judge.Screen;
import org.dragsweep.model.Labelled;

/** Puts a flight under any forces before the judge's {@link Screen}. */
final class AnyForcesMonitor implements Monitor {
    private final Terms terms;
    private final Motion body;
    private final Screen screen;
    private final Zigzags zigzags;

    AnyForcesMonitor(Terms terms, Motion body, Sums sums) {
        this.terms = terms;
        this.body = body;
        this.screen = new Screen(Components.judged(terms, body));
        this.zigzags = new Zigzags(terms, body, sums);
    }

    @Override
    public Stage watch(Stage step) {
        return zigzags.watch(step.and(screen.step()));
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
        Node firstForce =
                terms.program.atStart(body.forces.acceleration(body.state).length());
        Map<Labelled, Node> found = terms.variant.stepper().limit().isEmpty()
                ? screen.findingsAlone()
                : screen.findings(body.clock.fails().or(firstForce.isFinite().not()));
        found.put(Finding.UNSOLVED, terms.program.exited().and(body.stepping.step.unsolved()));
        found.putAll(zigzags.findings());
        return found;
    }
}
