package org.dragsweep.physics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.dragsweep.ir.Node;
import org.dragsweep.ir.Program;
import org.dragsweep.ir.Stage;
import org.dragsweep.ir.Vec;
import org.dragsweep.judge.Finding;
import org.dragsweep.model.Column;
import org.dragsweep.model.Labelled;

/** A configuration's run, with its regime and its measurements. It ends early if the body escapes. */
public final class Flight {
    /** What a watched flight samples. The energy and the thrust are per mass. */
    public static final List<String> WATCHED =
            List.of("step", "t", "x", "y", "z", "vx", "vy", "vz", "speed", "energy", "thrust_x", "thrust_z", "bounces");

    /** The number of the first step that reversed or zigzagged, or else the steps that were run. Only a watched flight has it. */
    public static final Finding QUIET_STEPS = new Finding("quiet steps");

    private static final List<Column> FINAL_STATE =
            List.of(Column.FINAL_X, Column.FINAL_Y, Column.FINAL_Z, Column.FINAL_VX, Column.FINAL_VY, Column.FINAL_VZ);

    private final Terms terms;
    private final Motion body;
    private final Sums sums;
    private final Map<Labelled, Node> findings = new HashMap<>();

    private Flight(Variant variant) {
        this.terms = new Terms("flight", variant);
        this.body = new Motion(terms);
        this.sums = new Sums(terms);
    }

    /** The program whose outputs are some of {@link Column#MEASURED}, the model's measures and the judge's findings. It does no work for the others. */
    static Program program(Variant variant, List<? extends Labelled> wanted) {
        return new Flight(variant).write(wanted, false);
    }

    static Program watched(Variant variant, List<? extends Labelled> wanted) {
        return new Flight(variant).write(wanted, true);
    }

    private Program write(List<? extends Labelled> wanted, boolean watched) {
        Monitor monitor = terms.variant.isJudgedByDrag()
                ? new DragMonitor(terms, body, sums)
                : new AnyForcesMonitor(terms, body, sums);
        Energy energy = new Energy(terms, body);
        Stage step = energy.watch(measures(bounces(monitor.watch(body.move()))));
        if (watched) {
            Node quiet = terms.exactAccumulator("quiet steps");
            findings.put(QUIET_STEPS, quiet);
            step = step.count(quiet, monitor.reversals().equalTo(0));
            Vec thrust = body.anyThrust();
            Recording.sample(
                    terms,
                    body,
                    List.of(
                            body.v.length(),
                            energy.mechanical(),
                            thrust.x(),
                            thrust.z(),
                            Objects.requireNonNull(findings.get(Column.BOUNCES))));
        }
        terms.program.steps(step, body.escapes());
        terms.program.stepsFrom(
                terms.exact(Coefficient.STEPS)
                        .minus(terms.exact(Coefficient.TAIL))
                        .minus(1),
                lateHeight(monitor.watchLate(step)),
                body.escapes());
        sums.schedule();

        findings.putAll(monitor.findings(Objects.requireNonNull(findings.get(Column.BOUNCES))));
        findings.putAll(energy.findings());
        findings.put(Column.STEPS_RUN, terms.program.step());
        for (int i = 0; i < FINAL_STATE.size(); i++) {
            findings.put(FINAL_STATE.get(i), body.state.parts().get(i));
        }
        return terms.program.build(
                terms.exact(Coefficient.STEPS),
                wanted.stream().map(this::output).toList());
    }

    private Node output(Labelled wanted) {
        Node value = Objects.requireNonNull(findings.get(wanted));
        return wanted instanceof Finding ? value : Terms.tidy(value);
    }

    /** A bounce is a put-back after a step with no touch. */
    private Stage bounces(Stage step) {
        Sums.Sum bounces = sums.sum("bounces");
        findings.put(Column.BOUNCES, bounces.total());
        Node one = terms.nothing().constant(1);
        Node airborne = terms.program.variable("airborne", one);
        return bounces.add(step, body.after.putBack().choose(airborne, terms.nothing()))
                .set(airborne, body.after.touches().choose(0, one));
    }

    private Stage measures(Stage step) {
        Model model = terms.variant.model();
        Measuring measuring = new Measuring(terms.program, new Moment(model, body.state));
        model.measures().forEach(measure -> findings.put(measure, measuring.value(measure)));
        return step.and(measuring.step());
    }

    private Stage lateHeight(Stage step) {
        Node top = terms.accumulator("late z");
        Node tailFrom = terms.exact(Coefficient.STEPS).minus(terms.exact(Coefficient.TAIL));
        terms.program.at(tailFrom, Stage.NOTHING.set(top, top.constant(Double.NEGATIVE_INFINITY)));
        Node floor = terms.get(Coefficient.FLOOR);
        Node unmeasured = floor.isAbsent() ? terms.never().not() : terms.program.exited();
        findings.put(Column.LATE_HEIGHT, unmeasured.choose(Double.NaN, top.minus(floor)));
        return step.keepGreatest(top, body.after.position().z());
    }
}
