package org.dragsweep.report.page;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dragsweep.model.Column;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Regime;
import org.dragsweep.report.Results;
import org.dragsweep.report.Words;

/**
 * One stepper's count of each regime, and where it first breaks: is unstable or diverges.
 *
 * @param leastStiffness NaN if it is not known for every run that breaks
 * @param finestDt the least dt of all its runs
 * @param gaining the runs that do not break, yet gain energy that no wall gave them
 */
record Census(String stepper, List<Long> counts, double leastDt, double leastStiffness, double finestDt, long gaining) {
    static List<Census> of(Results results) throws SQLException {
        String counts = Arrays.stream(Regime.values())
                .map(regime -> ", count(*) FILTER (regime = '" + regime.label() + "')")
                .collect(Collectors.joining());
        String stiffness = results.stores(Column.STIFFNESS) ? "stiffness" : "NULL::DOUBLE";
        String gains = results.stores(Column.GAINS_ENERGY) ? "gains_energy AND restitution <= 1" : "false";
        return results
                .rows("SELECT stepper, min(dt) FILTER (broken), min(coalesce(" + stiffness + ", -1)) FILTER (broken)"
                        + ", min(dt), count(*) FILTER (NOT broken AND " + gains + ")"
                        + counts + " FROM (SELECT *, regime IN ('unstable', 'diverged') AS broken FROM results)"
                        + " GROUP BY stepper ORDER BY min(config_id)")
                .stream()
                .map(row -> new Census(
                        row.text(0),
                        IntStream.range(5, row.cells().size())
                                .mapToObj(row::whole)
                                .toList(),
                        row.number(1),
                        row.number(2) < 0 ? Double.NaN : row.number(2),
                        row.number(3),
                        row.whole(4)))
                .toList();
    }

    private long count(Regime regime) {
        return counts.get(regime.ordinal());
    }

    private long total() {
        return counts.stream().mapToLong(Long::longValue).sum();
    }

    private long broken() {
        return count(Regime.UNSTABLE) + count(Regime.DIVERGED);
    }

    /** A sentence on the steppers that break, and one on those that do not. */
    static String answer(List<Census> all) {
        List<Census> breakers = all.stream().filter(one -> one.broken() > 0).toList();
        List<String> clauses = new ArrayList<>();
        clause(all, one -> one.count(Regime.STABLE) == one.total(), "is", "are", " stable in every run", clauses);
        clause(
                all,
                one -> one.broken() == 0 && one.count(Regime.STABLE) < one.total(),
                "never breaks, but rings or stalls",
                "never break, but ring or stall",
                "",
                clauses);
        if (breakers.isEmpty()) {
            return String.join("; ", clauses) + "." + gains(all);
        }
        return breakage(breakers) + (clauses.isEmpty() ? "" : " " + String.join("; ", clauses) + ".");
    }

    /** A regime speaks of the drag alone, so where nothing breaks this is what a reader would miss. */
    private static String gains(List<Census> all) {
        List<String> gainers = all.stream()
                .filter(one -> one.gaining > 0)
                .map(one -> Words.percent(one.gaining, one.total()) + " of the runs of " + one.stepper)
                .toList();
        return gainers.isEmpty() ? "" : " The body still gains energy in " + Words.list(gainers) + ".";
    }

    private static void clause(
            List<Census> all,
            Predicate<Census> test,
            String singular,
            String plural,
            String rest,
            List<String> clauses) {
        List<String> names = all.stream().filter(test).map(Census::stepper).toList();
        if (!names.isEmpty()) {
            clauses.add(Words.list(names) + " " + (names.size() == 1 ? singular : plural) + rest);
        }
    }

    private static String breakage(List<Census> breakers) {
        boolean one = breakers.size() == 1;
        String names = Words.list(breakers.stream().map(Census::stepper).toList());
        double dt = breakers.stream().mapToDouble(Census::leastDt).min().orElseThrow();
        double stiffness =
                breakers.stream().mapToDouble(Census::leastStiffness).min().orElseThrow();
        String least = "dt = " + Words.quantity(dt, Parameter.DT);
        if (breakers.stream().allMatch(breaker -> breaker.count(Regime.DIVERGED) == breaker.total())) {
            return names + (one ? " diverges" : " diverge") + " in every run, even at " + least
                    + ": try a smaller step.";
        }
        long broken = breakers.stream().mapToLong(Census::broken).sum();
        long total = breakers.stream().mapToLong(Census::total).sum();
        // A sweep that breaks at its finest step shows no step to be safe.
        boolean atFinest = breakers.stream().allMatch(breaker -> dt <= breaker.finestDt);
        List<String> limits = new ArrayList<>(atFinest ? List.of() : List.of(least));
        if (broken < total && !Double.isNaN(stiffness)) {
            limits.add("stiffness " + Numbers.rounded(stiffness, 4));
        }
        return names + (one ? " breaks (is unstable or diverges) in " : " break (are unstable or diverge) in ")
                + Words.percent(broken, total) + (one ? " of its" : " of their") + " runs"
                + (atFinest ? ", even at " + least : "")
                + (limits.isEmpty() ? "" : ", but never below " + String.join(" or ", limits))
                + ".";
    }
}
