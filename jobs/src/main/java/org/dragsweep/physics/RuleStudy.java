package org.dragsweep.physics;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.dragsweep.ir.Calculator;
import org.dragsweep.ir.Elementary;
import org.dragsweep.ir.Graph;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Op;
import org.dragsweep.ir.Tangent;
import org.dragsweep.ir.Type;
import org.dragsweep.ir.Vec;

/** Finds whether a sweep's own rule only follows the sweep's forces, or may have physics of its own. In doubt, it may. */
final class RuleStudy {
    private static final int TRIALS = 24;
    private static final double TINY_STEP = 1e-7;

    private final Rule rule;
    private final Start start;
    private final Step step;

    /** What the rule's calls of the forces gave. */
    private final Set<Node> forces = new HashSet<>();

    private final Set<Vec> accelerations = new HashSet<>();
    private boolean takesForcesApart;

    RuleStudy(Rule rule, Start start) {
        this.rule = rule;
        this.start = start;
        this.step = rule.step(start);
    }

    Stepper stepper(String label) {
        rule.update(start, (name, result) -> {
            forces.addAll(result.parts());
            if (name.equals("a")) {
                accelerations.add(result);
            } else {
                takesForcesApart = true;
            }
        });
        takesForcesApart |= rule.names().stream()
                .anyMatch(name -> Model.COEFFICIENTS.contains(name)
                        || name.equals(Rule.QUADRATIC_DRAG)
                        || name.equals(Model.FORCE));
        int evaluations = Math.max(1, accelerations.size());
        return !step.kept().isEmpty() || hasEvents() || !isConsistent() || appliesStepTwice()
                ? new OwnRule(label, rule, evaluations, Optional.of(rule), Optional.empty())
                : new OwnStepper(
                        label,
                        rule,
                        takesForcesApart ? Stepper.Kind.APPROXIMATION : Stepper.Kind.INTEGRATOR,
                        evaluations);
    }

    private boolean appliesStepTwice() {
        return new Powers(new Dissection(start.model(), rule.refined(Following.NONE)))
                .fault()
                .isPresent();
    }

    /** Whether it does something only at some states or times, which trials could miss. */
    private boolean hasEvents() {
        Forces held = start.forces().at(start.state());
        Set<Node> given = new HashSet<>(forces);
        given.addAll(held.wind().parts());
        given.addAll(List.of(held.b(), held.k()));
        return Graph.cone(step.parts(), given::contains).stream()
                .filter(node -> node.moves() && !given.contains(node))
                .anyMatch(node -> node.equals(start.state().n())
                        || node.type() == Type.BOOL
                        || node.op() == Op.LOOKUP
                        || (node.op() == Op.CALL && node.function() == Elementary.FLOOR));
    }

    /** Whether the step's derivative by its length, at a length of almost 0, is (v, a) at random states and parameters. */
    private boolean isConsistent() {
        Node h = start.h().graph().variable("length", Type.F64);
        State state = start.state();
        List<Node> after = rule.step(new Start(start.model(), state, h, h, start.forces(), start.body()))
                .parts();
        List<Node> rates =
                state.moved(state.v(), start.forces().acceleration(state), h).parts();
        List<Node> results = Stream.of(after.stream(), after.stream().map(Tangent.along(h)::of), rates.stream())
                .flatMap(nodes -> nodes)
                .toList();
        List<Node> arguments = Stream.concat(state.parts().stream(), Stream.of(state.t(), state.n(), h))
                .toList();
        Calculator.Sheet sheet = new Calculator(arguments, results).sheet();
        Random random = new Random(1);
        int judged = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double[] at = random.doubles(arguments.size(), -2, 2).toArray();
            at[at.length - 1] = TINY_STEP;
            double[] found =
                    sheet.given(input -> 0.25 + random.nextDouble() / 2).at(at);
            double size = Arrays.stream(found, 12, 18).map(Math::abs).sum();
            for (int i = 0; i < 6 && Double.isFinite(size); i++) {
                double allowed = 1e-5 * size * Math.max(1, size / 100);
                if (!(Math.abs(found[i] - at[i]) <= 4 * TINY_STEP * size
                        && Math.abs(found[6 + i] - found[12 + i]) <= allowed)) {
                    return false;
                }
                judged++;
            }
        }
        return judged > 0;
    }
}
