package org.dragsweep.cli;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.dragsweep.model.Attribute;
import org.dragsweep.query.Rows;
import org.dragsweep.report.Results;
import org.dragsweep.store.Table;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.SweepReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Lists the columns of every table, with their types, units and meanings.",
        footer = {"%nExamples:", "  dragsweep schema", "  dragsweep schema runs/euler-instability --format csv"})
final class SchemaCommand implements Callable<Integer> {
    /** A sweep that stores every column. */
    private static final String EVERYTHING = "stepper = euler, dt = 1, steps = 1";

    private final Terminal terminal;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "DIR",
            description = "A local result folder, to list only the columns that its sweep stores.")
    @Nullable
    String location;

    @Mixin
    final Format.Choice output = new Format.Choice();

    SchemaCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Sweep sweep = location == null
                ? SweepReader.parse("schema", EVERYTHING).sweep()
                : Results.localFolder(location).manifest().sweep();
        Rows rows = output.format.printer(terminal);
        rows.start(List.of("table", "column", "type", "unit", "meaning"));
        for (Table table : Table.values()) {
            for (Attribute column : table.columns(sweep)) {
                rows.add(Arrays.asList(
                        table.label(), column.label(), column.type().name(), column.unit(), column.meaning()));
            }
        }
        rows.finish();
        return Main.DONE;
    }
}
