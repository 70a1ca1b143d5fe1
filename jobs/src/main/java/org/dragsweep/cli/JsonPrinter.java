package org.dragsweep.cli;

import com.typesafe.config.ConfigUtil;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.dragsweep.query.Rows;
import org.jspecify.annotations.Nullable;

/** One array of objects, a line each. JSON has no NaN or infinity, so those are null. */
final class JsonPrinter implements Rows {
    private final Terminal terminal;
    private List<String> keys = List.of();
    private String separator = "\n";

    JsonPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void start(List<String> columns) {
        Map<String, Integer> seen = new HashMap<>();
        keys = columns.stream()
                .map(name -> {
                    int count = seen.merge(name, 1, Integer::sum);
                    return ConfigUtil.quoteString(count == 1 ? name : name + "_" + count);
                })
                .toList();
        terminal.out().print("[");
    }

    @Override
    public void add(List<@Nullable Object> row) {
        StringJoiner object = new StringJoiner(", ", separator + "{", "}");
        for (int i = 0; i < keys.size(); i++) {
            object.add(keys.get(i) + ": " + literal(row.get(i)));
        }
        separator = ",\n";
        terminal.out().print(object);
        terminal.requireOpen();
    }

    private static String literal(@Nullable Object cell) {
        if (cell == null || (cell instanceof Number number && !Double.isFinite(number.doubleValue()))) {
            return "null";
        }
        return cell instanceof Number || cell instanceof Boolean
                ? Format.text(cell)
                : ConfigUtil.quoteString(cell.toString());
    }

    @Override
    public void finish() {
        terminal.print("\n]");
    }
}
