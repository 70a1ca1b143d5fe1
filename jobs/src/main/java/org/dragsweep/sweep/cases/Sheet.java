package org.dragsweep.sweep.cases;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A CSV file's delimiter and header, found by looking for the row that names the most parameters. */
final class Sheet {
    private static final String DELIMITERS = "\t;,|";
    private static final int MOST_TITLE_ROWS = 50;
    private static final int MOST_COLUMNS = 256;

    /** A row's cells without the space around them, and the line on which it starts. */
    record Row(int line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    private final String text;
    private final char delimiter;
    private final int headerLine;
    private final List<Heading> headings;

    private Sheet(String text, char delimiter, Row header) {
        this.text = text;
        this.delimiter = delimiter;
        this.headerLine = header.line();
        this.headings =
                header.cells().stream().limit(MOST_COLUMNS).map(Heading::of).toList();
    }

    /** Nothing if the text has no rows. */
    static Optional<Sheet> of(String text) {
        List<Sheet> candidates = new ArrayList<>();
        for (int i = 0; i < DELIMITERS.length(); i++) {
            char delimiter = DELIMITERS.charAt(i);
            try {
                rows(text, delimiter)
                        .limit(MOST_TITLE_ROWS)
                        .filter(row -> row.cells().stream()
                                .noneMatch(cell -> Decimals.parse(cell).isPresent()))
                        .forEach(row -> candidates.add(new Sheet(text, delimiter, row)));
            } catch (CsvParseException e) {
                // With the wrong delimiter, a quote can swallow the rest of the file.
            }
        }
        return candidates.stream()
                .max(Comparator.comparingLong((Sheet sheet) -> sheet.count(heading -> heading.parameter() != null
                                        || heading.holdsNames()
                                        || !heading.doubt().isEmpty())
                                + sheet.count(heading -> heading.parameter() != null))
                        .thenComparingLong(
                                sheet -> sheet.count(heading -> !heading.text().isEmpty()))
                        .thenComparingInt(sheet -> -sheet.headerLine));
    }

    private long count(Predicate<Heading> kind) {
        return headings.stream().filter(kind).count();
    }

    private static Stream<Row> rows(String text, char delimiter) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .acceptCharsAfterQuotes(true)
                .ignoreDifferentFieldCount(true)
                .ofCsvRecord(new StringReader(text))
                .stream()
                .map(Sheet::trimmed)
                .filter(row -> !row.cells().stream().allMatch(String::isEmpty))
                // Tables copied from a chat or a wiki come with their fences.
                .filter(row -> !row.cell(0).startsWith("```"));
    }

    private static Row trimmed(CsvRecord row) {
        String[] cells = new String[row.getFieldCount()];
        Arrays.setAll(cells, column -> trim(row.getField(column)));
        return new Row((int) row.getStartingLineNumber(), Arrays.asList(cells));
    }

    /** A space before a quote keeps the parser from seeing it, and spreadsheets pad with spaces that do not break. */
    private static String trim(String cell) {
        String plain = cell.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
        return cell.startsWith(" ") && plain.length() > 1 && plain.startsWith("\"") && plain.endsWith("\"")
                ? plain.substring(1, plain.length() - 1).replace("\"\"", "\"").strip()
                : plain;
    }

    /** The rows under the header, read afresh. */
    Stream<Row> body() {
        return rows(text, delimiter).filter(row -> row.line() > headerLine);
    }

    List<Heading> headings() {
        return headings;
    }

    int headerLine() {
        return headerLine;
    }

    char delimiter() {
        return delimiter;
    }
}
