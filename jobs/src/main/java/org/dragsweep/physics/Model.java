package org.dragsweep.physics;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.dragsweep.lang.Script;

/**
 * What a sweep adds to the built-in forces and columns.
 *
 * @param parameters the names of the numbers that a formula can read
 * @param unused those that are 0 throughout the sweep, whose terms are left out
 * @param formulas by name: the parameters that vary in flight, and the wind, the force and the frame
 */
public record Model(
        Set<String> parameters,
        Set<String> unused,
        Map<String, Script> formulas,
        Map<String, Curve> tables,
        List<Measure> measures) {
    public static final Model PLAIN = new Model(Set.of(), Set.of(), Map.of(), Map.of(), List.of());

    public static final String WIND = "wind";
    public static final String FORCE = "force";
    public static final String FRAME = "frame";

    /** The built-in parameters that may vary in flight. */
    public static final List<String> COEFFICIENTS = List.of(
            "g", "b", "rho", "cd", "area", "drag_factor", "lift_factor", "mass", "thrust_x", "thrust_y", "thrust_z");

    private static final String GIVEN = "given ";

    /** Whether the forces are the built-in ones, with fixed coefficients, and the steps even. */
    public boolean isPlain() {
        return !has(WIND) && !has(FORCE) && !has(FRAME) && COEFFICIENTS.stream().noneMatch(this::has);
    }

    public boolean has(String formula) {
        return formulas.containsKey(formula);
    }

    /** Some names, and all that their formulas may read. */
    public Set<String> reach(Set<String> names) {
        Set<String> reached = new HashSet<>(names);
        for (int before = 0; reached.size() > before; ) {
            before = reached.size();
            reached.addAll(reached.stream()
                    .flatMap(name -> Stream.ofNullable(formulas.get(name)))
                    .flatMap(script -> script.names().stream())
                    .toList());
        }
        return reached;
    }

    /** With only these of its formulas. The other names are then read as numbers. */
    public Model keeping(Predicate<String> kept) {
        Map<String, Script> fewer = new HashMap<>(formulas);
        fewer.keySet().removeIf(kept.negate());
        return new Model(parameters, unused, fewer, tables, measures);
    }

    /** With more formulas, in place of the numbers of those names. */
    Model with(Map<String, Script> more) {
        Map<String, Script> all = new HashMap<>(formulas);
        all.putAll(more);
        return new Model(parameters, unused, all, tables, measures);
    }

    /** With every built-in force, whether or not the sweep uses it. */
    public Model withAllForces() {
        return new Model(parameters, Set.of(), formulas, tables, measures);
    }

    /** Without its frame and its measures. */
    Model inEvenSteps() {
        Map<String, Script> even = new HashMap<>(formulas);
        even.remove(FRAME);
        return new Model(parameters, unused, even, tables, List.of());
    }

    /** The name of the input that holds a parameter. */
    public static String input(String parameter) {
        return GIVEN + parameter;
    }

    public static String parameter(String input) {
        return input.substring(GIVEN.length());
    }
}
