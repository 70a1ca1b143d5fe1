package org.dragsweep.report.map;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dragsweep.model.Attribute;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Refusal;
import org.dragsweep.report.Results;
import org.dragsweep.report.Row;
import org.dragsweep.report.Selection;
import org.dragsweep.report.Words;
import org.jspecify.annotations.Nullable;

/** What a map shows: its rows, panels, axes and colour, and a caption that says what a cell stands for. */
public record MapPlan(Selection rows, BinnedAxis panels, BinnedAxis x, BinnedAxis y, Layer layer, String caption) {
    /** Two pixels each, in a panel. */
    private static final int MOST_BINS = 400;

    /** What a user asked for; the axes that are not named are chosen. */
    public record Request(
            @Nullable String x,
            @Nullable String y,
            String colour,
            @Nullable String where) {}

    public static MapPlan of(Results results, Request request) throws SQLException {
        Attribute colour = results.column("--color", request.colour());
        Layer layer = Layer.of(colour)
                .orElseThrow(() -> new Refusal("--color " + colour.label()
                        + " is text; use regime, theory_regime, or a column of numbers or truths"));
        Attribute x = request.x() == null ? null : results.column("-x", request.x());
        Attribute y = request.y() == null ? null : results.column("-y", request.y());
        if (x != null && x.equals(y)) {
            throw new Refusal("-x and -y are both " + x.label() + "; name two different columns");
        }
        Selection rows = select(results, request.where());
        List<Attribute> varying = varying(results, rows);
        List<Attribute> candidates = spare(varying, x, y);
        x = x != null ? x : take(candidates, y == null ? preferredX(candidates) : 0);
        y = y != null ? y : take(spare(varying, x, y), 0);
        List<Attribute> spare = spare(varying, x, y);

        boolean panelled = x != Parameter.STEPPER && y != Parameter.STEPPER;
        BinnedAxis across = bin(results, rows, x, y);
        BinnedAxis up = bin(results, rows, y, x);
        String caption = count(results, rows, across, up, request.where()) + merging(layer, spare, across, up);
        return new MapPlan(
                rows, panelled ? Binning.steppers(results, rows) : BinnedAxis.NONE, across, up, layer, caption);
    }

    private static Selection select(Results results, @Nullable String where) throws SQLException {
        if (!results.hasRows(Selection.RESULTS)) {
            throw new Refusal(
                    "the folder has no rows in results to draw; `run` makes them, and `report` shows boundaries");
        }
        Selection rows = where == null ? Selection.RESULTS : Selection.RESULTS.where(where);
        try {
            if (results.hasRows(rows)) {
                return rows;
            }
        } catch (Refusal mistake) {
            String reason = String.valueOf(mistake.getMessage()).split("\\s*LINE \\d", 2)[0];
            throw new Refusal("--where must be an SQL condition, such as \"rho = 0 AND mass = 1\": " + reason);
        }
        throw new Refusal("no configuration meets --where \"" + where + "\"; `sql` lists the values that there are");
    }

    /** The swept axes that the selection has not fixed, longest first. */
    private static List<Attribute> varying(Results results, Selection rows) throws SQLException {
        List<Attribute> axes = results.axes();
        Row varies = results.row(axes.stream()
                .map(axis -> "min(@) < max(@) OR count(@) BETWEEN 1 AND count(*) - 1, ".replace("@", axis.label()))
                .collect(Collectors.joining("", "SELECT ", "count(*)" + rows.from())));
        return axes.stream()
                .filter(axis -> varies.isTrue(axes.indexOf(axis)))
                .sorted(Comparator.comparingInt(results::length).reversed())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** The axes that still vary within a cell. Of b, dt and b_dt, two fix the third. */
    private static List<Attribute> spare(List<Attribute> varying, @Nullable Attribute x, @Nullable Attribute y) {
        List<Attribute> spare = new ArrayList<>(varying);
        spare.removeAll(Arrays.asList(x, y, Parameter.STEPPER));
        List<Parameter> product = List.of(Parameter.B, Parameter.DT, Parameter.B_DT);
        long shown = product.stream().filter(Arrays.asList(x, y)::contains).count();
        if (shown >= product.stream().filter(varying::contains).count()) {
            spare.removeAll(product);
        }
        return spare;
    }

    /** The axes of a map for which none is named: at most two, across and then upward. */
    public static List<Attribute> defaultAxes(Results results) throws SQLException {
        List<Attribute> axes = varying(results, Selection.RESULTS);
        axes.remove(Parameter.STEPPER);
        Collections.rotate(axes.subList(0, Math.min(2, axes.size())), preferredX(axes));
        return axes.stream().limit(2).toList();
    }

    /** Of the two longest axes, dt goes across. */
    private static int preferredX(List<Attribute> longestFirst) {
        return longestFirst.indexOf(Parameter.DT) == 1 ? 1 : 0;
    }

    private static @Nullable Attribute take(List<Attribute> spare, int index) {
        return spare.isEmpty() ? null : spare.get(index);
    }

    private static BinnedAxis bin(
            Results results, Selection rows, @Nullable Attribute column, @Nullable Attribute other)
            throws SQLException {
        if (column == null) {
            return BinnedAxis.NONE;
        }
        Binning binning = new Binning(results, rows, column);
        if (results.axes().contains(column)) {
            return binning.byValue(MOST_BINS);
        }
        // More bins than any row of the map has configurations would leave holes in it.
        int longest = results.axes().stream()
                .filter(axis -> !axis.equals(other))
                .mapToInt(results::length)
                .reduce(16, Math::max);
        int together = results.axes().stream().mapToInt(results::length).sum();
        return binning.derived(Math.min(MOST_BINS, Math.max(together, 16)), Math.min(MOST_BINS, longest - 1));
    }

    private static String count(Results results, Selection rows, BinnedAxis x, BinnedAxis y, @Nullable String where)
            throws SQLException {
        Row counts = results.row(
                "SELECT count(*), count(*) FILTER (" + x.covers() + " AND " + y.covers() + ")" + rows.from());
        long lost = counts.whole(0) - counts.whole(1);
        return Numbers.counted(counts.whole(0), "configuration")
                + (where == null ? "" : " where " + where.strip().replaceAll("\\s+", " "))
                + (lost == 0
                        ? "."
                        : "; " + Numbers.grouped(lost) + " have no place on these axes (NULL, or 0 on a log scale).");
    }

    private static String merging(Layer layer, List<Attribute> spare, BinnedAxis x, BinnedAxis y) {
        List<String> merged = new ArrayList<>(Labelled.labels(spare));
        List<String> binned = Stream.of(x, y)
                .filter(BinnedAxis::merged)
                .map(BinnedAxis::column)
                .toList();
        if (!binned.isEmpty()) {
            merged.add("its stretch of " + Words.list(binned));
        }
        String name = layer.column().label();
        String shown = layer.classes().isEmpty() ? "the " + name + " farthest from 0" : "its worst " + name;
        return merged.isEmpty() ? "" : " Each cell shows " + shown + " over " + Words.list(merged) + ".";
    }

    Cells cells() {
        return new Cells(rows, List.of(panels, y, x));
    }
}
