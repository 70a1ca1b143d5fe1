package org.dragsweep.sweep.cases;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Parameter;
import org.dragsweep.model.Spelling;

/** Turns the text of a CSV file into {@link Cases}. What is ambiguous is reported, never guessed. */
public final class CasesReader {
    private static final int MOST_MISTAKES = 50;
    private static final Pattern NUMERIC = Pattern.compile("[-+−]?[.,]?\\d");
    private static final Pattern SUMMARY = Pattern.compile("(?i)((grand |sub)?totals?|sum|average|mean):?");

    /** Takes what is wrong or odd, with the row (0 for the whole file) and the column (empty for the whole row). */
    @FunctionalInterface
    public interface Listener {
        void tell(int row, String column, String text);
    }

    private final Sheet sheet;
    private final List<Heading> headings;
    private final Listener refusals;
    private final Listener warnings;
    private final Decimals decimals;
    private final BitSet filled = new BitSet();
    private final BitSet numeric = new BitSet();
    private final BitSet worded = new BitSet();
    private int size;
    private int mistakes;

    private CasesReader(Sheet sheet, Listener refusals, Listener warnings) {
        this.sheet = sheet;
        this.decimals = new Decimals(sheet.delimiter());
        this.headings = sheet.headings();
        this.refusals = refusals;
        this.warnings = warnings;
    }

    /** Nothing if there were refusals. */
    public static Optional<Cases> read(String text, Listener refusals, Listener warnings) {
        try {
            Optional<Sheet> sheet = Sheet.of(text);
            if (sheet.isEmpty()) {
                refusals.tell(
                        0,
                        "",
                        "there is no header; the first row names the columns, such as Name, Mass (kg), Radius (m)");
            }
            return sheet.flatMap(found -> new CasesReader(found, refusals, warnings).read(text));
        } catch (CsvParseException e) {
            refusals.tell(0, "", "this cannot be read as CSV; is a quote left open?");
            return Optional.empty();
        }
    }

    private Optional<Cases> read(String text) {
        // Counting lines first refuses an overlong file without parsing it.
        if (filledLines(text) - sheet.headerLine() > Cases.MOST_CASES) {
            refuse(
                    0,
                    -1,
                    "there are more than the limit of " + Numbers.grouped(Cases.MOST_CASES) + " cases; split the file");
            return Optional.empty();
        }
        sheet.body().takeWhile(row -> mistakes < MOST_MISTAKES).forEach(this::survey);
        Map<String, Integer> columns = judgeHeader();
        if (size == 0) {
            refuse(sheet.headerLine(), -1, "there are no cases under this header");
        }
        return mistakes > 0 && size == 0
                ? Optional.empty()
                : Optional.of(readRows(columns)).filter(cases -> mistakes == 0);
    }

    private static int filledLines(String text) {
        int lines = 0;
        for (int at = 0; at < text.length(); at++) {
            if (Character.isLetterOrDigit(text.charAt(at))) {
                lines++;
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            }
        }
        return lines;
    }

    private void survey(Sheet.Row row) {
        size++;
        if (SUMMARY.matcher(row.cell(0)).matches()) {
            refuse(
                    row.line(),
                    0,
                    Spelling.quote(row.cell(0))
                            + " looks like a summary of the rows, not a body; remove the row, or rename it");
        }
        for (int column = 0; column < row.cells().size(); column++) {
            String cell = row.cell(column);
            if (cell.isEmpty()) {
                continue;
            }
            if (column >= headings.size()) {
                refuse(
                        row.line(),
                        column,
                        "the row has more cells than the header"
                                + (sheet.delimiter() == ','
                                        ? "; where commas separate the cells, write decimals with a point and put text with a comma in quotes"
                                        : ""));
                return;
            }
            filled.set(column);
            if (headings.get(column).parameter() != null) {
                decimals.observe(cell);
            } else {
                (NUMERIC.matcher(cell).lookingAt() ? numeric : worded).set(column);
            }
        }
    }

    /** Gives the column of each parameter and each piece of text, by the name that it is stored under. */
    private Map<String, Integer> judgeHeader() {
        List<Integer> texts = IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).parameter() == null && filled.get(column))
                .boxed()
                .toList();
        Optional<Integer> names = texts.stream()
                .filter(column -> headings.get(column).holdsNames())
                .min(Comparator.comparing(
                        column -> !headings.get(column).label(column).equals(Cases.NAME)))
                .or(() -> texts.stream().filter(worded::get).findFirst().filter(this::isDistinct));
        Map<String, Integer> columns = new LinkedHashMap<>();
        names.ifPresent(column -> columns.put(Cases.NAME, column));
        for (int column = 0; column < headings.size(); column++) {
            Heading heading = headings.get(column);
            Parameter parameter = heading.parameter();
            if (names.equals(Optional.of(column)) || (parameter == null && !filled.get(column))) {
                continue;
            }
            Integer earlier = columns.put(parameter != null ? parameter.label() : heading.label(column), column);
            if (earlier != null) {
                refuse(
                        sheet.headerLine(),
                        column,
                        "this says the same as column " + (earlier + 1) + "; remove or rename one");
            } else if (numeric.get(column) && !heading.doubt().isEmpty()) {
                refuse(
                        sheet.headerLine(),
                        column,
                        heading.doubt() + " (to keep it as text, call it " + heading.label(column) + ")");
            } else if (numeric.get(column) && heading.text().isEmpty() && column > 0) {
                refuse(
                        sheet.headerLine(),
                        column,
                        "this column holds numbers but has no header; name it, or look for a decimal comma that split a cell");
            } else if (numeric.get(column)
                    && !worded.get(column)
                    && !Labelled.fold(heading.text()).startsWith(Cases.PREFIX)) {
                warnings.tell(
                        sheet.headerLine(),
                        name(column),
                        "this is no parameter, so it is kept as the text column " + heading.label(column));
            }
        }
        if (mistakes == 0 && headings.stream().allMatch(heading -> heading.parameter() == null)) {
            refuse(
                    sheet.headerLine(),
                    -1,
                    "no column is a parameter; name them as in a sweep file, such as mass, radius and cd");
        }
        return columns;
    }

    private boolean isDistinct(int column) {
        Set<String> seen = new HashSet<>();
        return sheet.body().map(row -> row.cell(column)).allMatch(cell -> cell.isEmpty() || seen.add(cell));
    }

    private Cases readRows(Map<String, Integer> columns) {
        Map<Parameter, double[]> values = new EnumMap<>(Parameter.class);
        Map<String, List<String>> texts = new LinkedHashMap<>();
        texts.put(Cases.NAME, new ArrayList<>());
        Map<String, Integer> named = new HashMap<>();
        Map<String, String> seen = new HashMap<>();
        int nameColumn = columns.getOrDefault(Cases.NAME, Integer.MAX_VALUE);
        Iterator<Sheet.Row> rows = sheet.body().iterator();
        for (int index = 0; index < size && mistakes < MOST_MISTAKES; index++) {
            Sheet.Row row = rows.next();
            String name = row.cell(nameColumn).isEmpty() ? "case " + (index + 1) : row.cell(nameColumn);
            Integer earlier = named.putIfAbsent(name, row.line());
            if (earlier != null) {
                refuse(
                        row.line(),
                        nameColumn,
                        Spelling.quote(name) + " is also the name in row " + earlier + "; give each case its own");
            }
            int given = 0;
            for (Map.Entry<String, Integer> entry : columns.entrySet()) {
                int column = entry.getValue();
                given += column == nameColumn || row.cell(column).isEmpty() ? 0 : 1;
                Parameter parameter = headings.get(column).parameter();
                if (parameter != null) {
                    values.computeIfAbsent(parameter, key -> new double[size])[index] = value(row, column, parameter);
                } else if (column != nameColumn) {
                    texts.computeIfAbsent(entry.getKey(), key -> new ArrayList<>())
                            .add(seen.computeIfAbsent(row.cell(column), cell -> cell));
                }
            }
            Objects.requireNonNull(texts.get(Cases.NAME)).add(name);
            if (values.size() > 1 && given == 0) {
                warnings.tell(
                        row.line(),
                        "",
                        Spelling.quote(name)
                                + " gives no values, so it is a case with all of the sweep's; if it is a note, remove it");
            }
        }
        return new Cases(
                values,
                texts.entrySet().stream()
                        .map(entry -> new Cases.TextColumn(entry.getKey(), entry.getValue()))
                        .toList());
    }

    private double value(Sheet.Row row, int column, Parameter parameter) {
        String cell = row.cell(column);
        if (cell.isEmpty()) {
            return Double.NaN;
        }
        if (parameter.unsetWord().filter(cell::equalsIgnoreCase).isPresent()) {
            return Cases.UNSET;
        }
        if (!parameter.choices().isEmpty()) {
            OptionalInt choice = parameter.choice(cell);
            return choice.isPresent()
                    ? choice.getAsInt()
                    : refuse(
                            row.line(),
                            column,
                            Spelling.quote(cell) + " is unknown; " + Spelling.suggest(cell, parameter.choices()));
        }
        if (decimals.isAmbiguous(cell)) {
            return refuse(
                    row.line(),
                    column,
                    Spelling.quote(cell) + " could be " + cell.replace(',', '.') + " or " + cell.replaceAll("[.,]", "")
                            + "; write " + cell + "0 for the first, or the second with no mark");
        }
        boolean percent = cell.endsWith("%") && parameter.unit().isEmpty();
        Optional<BigDecimal> number =
                Decimals.parse(percent ? cell.substring(0, cell.length() - 1).strip() : cell);
        if (number.isEmpty()) {
            return refuse(
                    row.line(),
                    column,
                    Spelling.quote(cell)
                            + " is not a finite number; put any unit in the header, or leave the cell empty to take the sweep's value");
        }
        double value = (percent
                        ? number.get().movePointLeft(2)
                        : number.get().multiply(headings.get(column).scale()))
                .doubleValue();
        return parameter.allows(value)
                ? value
                : refuse(row.line(), column, "must be " + parameter.bounds().wording() + ", not " + cell);
    }

    private double refuse(int row, int column, String text) {
        mistakes++;
        refusals.tell(row, name(column), text);
        return Double.NaN;
    }

    private String name(int column) {
        if (column < 0 || column == Integer.MAX_VALUE) {
            return "";
        }
        return "column " + (column + 1)
                + (column < headings.size() && !headings.get(column).text().isEmpty()
                        ? " " + Spelling.quote(headings.get(column).text())
                        : "");
    }
}
