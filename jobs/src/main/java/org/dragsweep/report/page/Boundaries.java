package org.dragsweep.report.page;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.dragsweep.analysis.study.Limit;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Attribute;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Numbers;
import org.dragsweep.report.Axes;
import org.dragsweep.report.Results;
import org.dragsweep.report.Row;
import org.dragsweep.report.Selection;
import org.dragsweep.report.Words;
import org.dragsweep.report.map.BinnedAxis;
import org.dragsweep.report.map.Binning;
import org.dragsweep.report.map.Cells;
import org.dragsweep.report.map.Spacing;
import org.dragsweep.sweep.Parameter;

/**
 * The table that {@code boundary} writes.
 *
 * @param columns the limits that were searched for, in the order of the values in {@code steppers} and {@code profiles}
 * @param along the name of the axis that was searched
 * @param lowEnd of its range; a limit found there may lie anywhere below
 */
record Boundaries(
        String along,
        String unit,
        List<String> columns,
        List<String> meanings,
        double lowEnd,
        List<Overall> steppers,
        List<Profile> profiles) {
    private static final int MOST_BINS = 120;
    private static final int MOST_PROFILES = 6;

    /** The least of each boundary over a stepper's bodies, and how many of those are censored or have islands. */
    record Overall(String stepper, long bodies, long censored, long islands, List<Double> least) {}

    /**
     * The boundaries along one axis, as the least over the others.
     *
     * @param least for each column, by stepper and then by bin
     */
    record Profile(String title, Spacing spacing, List<String> labels, List<Double> values, List<Packed> least) {}

    static Boundaries of(Results results) throws SQLException {
        Parameter along = results.sweep().along();
        List<Attribute> limits = results.limits().stream()
                .filter(limit -> limit != Limit.DT_INACCURATE
                        || results.sweep().settings().accuracy())
                .map(limit -> limit.along(along))
                .toList();
        List<String> columns = Labelled.labels(limits);
        List<String> least = columns.stream().map(name -> "min(" + name + ")").toList();
        BinnedAxis panels = Binning.steppers(results, Selection.BOUNDARIES);
        List<Overall> steppers = results
                .rows("SELECT stepper, count(*), count(*) FILTER (censored <> ''), count(*) FILTER (islands), "
                        + String.join(", ", least) + " FROM boundaries GROUP BY stepper ORDER BY " + panels.key())
                .stream()
                .map(row -> new Overall(
                        row.text(0),
                        row.whole(1),
                        row.whole(2),
                        row.whole(3),
                        IntStream.range(4, row.cells().size())
                                .mapToObj(row::number)
                                .toList()))
                .toList();

        List<Profile> profiles = new ArrayList<>();
        Axes axes = results.axes(Selection.BOUNDARIES);
        for (Attribute column : axes.all().stream()
                .filter(axis -> !Parameter.STEPPER.equals(axis) && !along.equals(axis))
                .sorted((a, b) -> axes.length(b) - axes.length(a))
                .limit(MOST_PROFILES)
                .toList()) {
            BinnedAxis axis = new Binning(results, Selection.BOUNDARIES, column).ofAxis(MOST_BINS);
            double[][] values = new Cells(Selection.BOUNDARIES, List.of(panels, axis)).aggregate(results, least);
            profiles.add(new Profile(
                    axis.title(),
                    axis.spacing(),
                    axis.bins().stream().map(BinnedAxis.Bin::label).toList(),
                    axis.values(),
                    Arrays.stream(values).map(cells -> Packed.of(cells, 20)).toList()));
        }
        return new Boundaries(
                along.label(),
                along.unit(),
                columns,
                limits.stream().map(Attribute::meaning).toList(),
                Field.list(results.sweep().grid().axis(along).extremes()).min(),
                steppers,
                profiles);
    }

    /** For a folder that has boundaries and no results. */
    static String answer(Results results) throws SQLException {
        if (!results.sweep().along().equals(Parameter.DT)) {
            return answerAlong(results, results.sweep().along());
        }
        List<Row> rows = results.rows("SELECT stepper, min(dt_unstable), bool_or(contains(censored, 'dt_unstable'))"
                + " FROM boundaries GROUP BY stepper ORDER BY 2, 1");
        List<String> limits = rows.stream()
                .filter(row -> !row.isNull(1))
                .map(row -> Numbers.timeStep(row.number(1)) + (row.isTrue(2) ? " or less" : "") + " for " + row.text(0))
                .toList();
        List<String> unbroken = rows.stream()
                .filter(row -> row.isNull(1))
                .map(row -> row.text(0))
                .toList();
        return ((limits.isEmpty()
                                ? ""
                                : "The least step at which a body turns unstable is " + Words.list(limits) + ". ")
                        + (unbroken.isEmpty()
                                ? ""
                                : "No body turns unstable in the range of dt with " + Words.list(unbroken) + "."))
                .strip();
    }

    private static String answerAlong(Results results, Parameter along) throws SQLException {
        String sql =
                "SELECT stepper, safe_side, CASE safe_side WHEN 'below' THEN min(@) ELSE max(@) END FROM boundaries WHERE @ IS NOT NULL GROUP BY stepper, safe_side ORDER BY 1, 2";
        List<String> limits = results
                .rows(sql.replace("@", Limit.DT_UNSTABLE.along(along).sql()))
                .stream()
                .map(row -> Words.quantity(row.number(2), along)
                        + (row.text(1).equals("below") ? " and above" : " and below") + " for " + row.text(0))
                .toList();
        return limits.isEmpty()
                ? "No body turns unstable in the range of " + along.label() + "."
                : "Bodies turn unstable from " + along.label() + " = " + Words.list(limits) + ".";
    }
}
