package org.dragsweep.report.page;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.dragsweep.judge.Reason;
import org.dragsweep.model.Blame;
import org.dragsweep.model.Labelled;
import org.dragsweep.physics.BuiltIn;
import org.dragsweep.physics.Flight;
import org.dragsweep.physics.Model;
import org.dragsweep.physics.Stepper;
import org.dragsweep.physics.Testimony;
import org.dragsweep.sweep.Definitions;
import org.dragsweep.sweep.Grid;
import org.dragsweep.sweep.Parameter;
import org.dragsweep.sweep.Sweep;

/**
 * All that the page needs to step any body of a sweep, or one that a reader makes of it.
 *
 * @param swept the sweep's steppers, among all of {@code steppers}
 * @param uneven whether the steps have frames of their own
 * @param watched the columns of a watched flight's samples
 * @param reasons the wording of each
 * @param parts the names that a reason can give: for each of the sweep's own steppers, and under "" for any other
 * @param definitions the sweep's forces, tables, steppers and measures, by their keys in a sweep file
 */
record Kit(
        String name,
        List<Knob> parameters,
        List<String> steppers,
        List<String> swept,
        boolean plain,
        boolean uneven,
        List<String> watched,
        List<String> blames,
        List<String> reasons,
        Map<String, List<String>> parts,
        Map<String, Object> definitions,
        Map<String, Map<String, Integer>> flights,
        List<Library.Entry> code,
        List<Packed> curves) {

    /** What it may take of a page. Only huge tables, or formulas near their own limit, take more. */
    private static final int MOST_BYTES = 6_000_000;

    /** Its JSON, deflated; nothing if the sweep's physics is too large. */
    static Optional<String> packed(Sweep sweep) throws IOException {
        return packed(sweep, sweep.grid().definitions().steppers());
    }

    /** With only some steppers on offer besides the sweep's own. */
    static Optional<String> packed(Sweep sweep, List<Stepper> offered) throws IOException {
        Grid grid = sweep.grid();
        Definitions definitions = grid.definitions();
        Library library = new Library();
        List<Knob> knobs = definitions.parameters().stream()
                .filter(parameter -> !parameter.equals(Parameter.STEPPER))
                .map(parameter -> Knob.of(grid, parameter, library))
                .toList();
        Map<String, Map<String, Integer>> flights = Flights.of(library, grid, offered);
        Map<String, List<String>> parts = new TreeMap<>(Map.of("", Testimony.names(BuiltIn.EULER, Model.PLAIN)));
        definitions.ownSteppers().forEach(own -> parts.put(own.label(), Testimony.names(own, definitions.model())));
        Kit kit = new Kit(
                sweep.name(),
                knobs,
                Labelled.labels(definitions.steppers()),
                Labelled.labels(grid.steppers()),
                definitions.model().isPlain(),
                definitions.model().has(Model.FRAME),
                Flight.WATCHED,
                Labelled.labels(List.of(Blame.values())),
                Arrays.stream(Reason.values()).map(Reason::wording).toList(),
                parts,
                definitions.definition(),
                flights,
                library.entries(),
                library.curves());
        return Optional.of(Packed.deflated(Html.json(kit).getBytes(StandardCharsets.UTF_8)))
                .filter(packed -> !flights.isEmpty() && packed.length() <= MOST_BYTES);
    }
}
