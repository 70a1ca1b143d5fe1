package org.dragsweep.cli;

import java.math.BigDecimal;
import org.dragsweep.model.Labelled;
import org.dragsweep.query.Rows;
import picocli.CommandLine.Option;

/** How rows are printed. */
enum Format implements Labelled {
    TABLE,
    CSV,
    JSON;

    @Override
    public String label() {
        return Labelled.hyphenated(this);
    }

    Rows printer(Terminal terminal) {
        return switch (this) {
            case TABLE -> new TablePrinter(terminal);
            case CSV -> new CsvPrinter(terminal);
            case JSON -> new JsonPrinter(terminal);
        };
    }

    /** A cell that is not null, as text. A real reads back as the same double. */
    static String text(Object cell) {
        if (cell instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        return cell instanceof Double || cell instanceof Float
                ? cell.toString().replace(".0E", "e").replace('E', 'e')
                : cell.toString();
    }

    /** The {@code --format} option. */
    static final class Choice {
        @Option(
                names = "--format",
                paramLabel = "table|csv|json",
                description = "How to print the rows (default: table).")
        Format format = TABLE;
    }
}
