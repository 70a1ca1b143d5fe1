package org.dragsweep.sweep.cases;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * What one cell of the header says that its column is.
 *
 * @param parameter null for a column of text
 * @param scale turns the column's numbers into the parameter's unit
 * @param doubt why the column may be a parameter that cannot be read; it is refused if it holds numbers
 */
record Heading(String text, @Nullable Parameter parameter, BigDecimal scale, String doubt) {
    private static final Set<String> NAME_WORDS =
            Set.of("name", "names", "case", "case_name", "object", "object_name", "body", "label");
    private static final Pattern WORD_END = Pattern.compile("(?<=[\\p{L}\\p{N}])(?![\\p{L}\\p{N}])");
    private static final Map<String, Parameter> SYNONYMS = Map.of(
            "weight", Parameter.MASS,
            "diameter", Parameter.RADIUS,
            "drag_coefficient", Parameter.CD,
            "cross_section", Parameter.AREA,
            "fluid_density", Parameter.RHO,
            "gravity", Parameter.G,
            "linear_damping", Parameter.B,
            "damping", Parameter.B,
            "bounciness", Parameter.RESTITUTION,
            "coefficient_of_restitution", Parameter.RESTITUTION);
    private static final Map<String, String> UNCLEAR = Map.of(
            "density", "it could be the body's or the fluid's; give the body's mass, or call the fluid's rho",
            "drag", "it could be b, cd or drag_factor; use one of those names",
            "speed", "call it launch_speed, vx0 or vz0",
            "velocity", "call it launch_speed, vx0 or vz0",
            "height", "call it z0 if it is the starting height",
            "size", "call it radius or diameter");

    /** Reads such forms as {@code mass}, {@code Mass (g)}, {@code MASS [G]}, {@code mass_g} and {@code Mass in g}. */
    static Heading of(String text) {
        // Compatibility forms turn ² into 2, and the micro sign into μ.
        String head = Normalizer.normalize(text.substring(0, Math.min(text.length(), 80)), Normalizer.Form.NFKC);
        int[] ends =
                WORD_END.matcher(head).results().mapToInt(end -> end.start()).toArray();
        // The longest name first, so that b_dt is not taken for b in the unit dt.
        for (int i = ends.length - 1; i >= 0; i--) {
            String word = identifier(head.substring(0, ends[i]));
            String unit = head.substring(ends[i])
                    .replaceAll("^[\\s_,:]*(?:/\\s*|(?i:in)[\\s_]+)?[(\\[]?|[)\\]]?[\\s:*]*$", "");
            Optional<Parameter> parameter = Parameter.ALL.stream()
                    .filter(p -> joined(p.label()).equals(joined(word)))
                    .findFirst()
                    .or(() -> Optional.ofNullable(SYNONYMS.get(word)));
            if (parameter.isPresent()) {
                return measured(text, word, parameter.get(), unit);
            }
            if (UNCLEAR.containsKey(word)) {
                return doubtful(text, "this is no parameter: " + UNCLEAR.get(word));
            }
        }
        String word = identifier(head.replaceFirst("[(\\[].*", ""));
        return doubtful(
                text,
                word.length() < 3
                        ? ""
                        : Spelling.typo(word, Labelled.labels(Parameter.ALL))
                                .map(meant -> "this is no parameter; did you mean " + meant + "?")
                                .orElse(""));
    }

    private static String joined(String name) {
        return name.replace("_", "");
    }

    private static Heading measured(String text, String word, Parameter parameter, String unit) {
        if (word.equals("weight") && unit.isEmpty()) {
            return doubtful(text, "a weight could be a mass or a force; call it Mass (kg)");
        }
        BigDecimal share = word.equals("diameter") ? new BigDecimal("0.5") : BigDecimal.ONE;
        return Units.size(parameter, unit)
                .or(() -> Units.size(parameter, unit.replace('_', '/')))
                .map(size -> new Heading(text, parameter, size.multiply(share), ""))
                .orElseGet(() -> doubtful(
                        text,
                        Spelling.quote(unit) + " is not a unit of " + parameter.label() + "; use "
                                + Units.known(parameter)));
    }

    private static Heading doubtful(String text, String doubt) {
        return new Heading(text, null, BigDecimal.ONE, doubt);
    }

    /** Lower-case ASCII words joined by underscores, which any SQL takes unquoted. */
    private static String identifier(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
    }

    boolean holdsNames() {
        return NAME_WORDS.contains(identifier(text));
    }

    /** The name under which a column of text is stored; its place stands in for a header with no Latin letters. */
    String label(int column) {
        String word = identifier(text).replaceFirst("^" + Cases.PREFIX, "");
        return Cases.PREFIX + (word.isEmpty() ? "column_" + (column + 1) : word);
    }
}
