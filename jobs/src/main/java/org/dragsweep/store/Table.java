package org.dragsweep.store;

import static org.dragsweep.model.Attribute.Type.BIGINT;
import static org.dragsweep.model.Attribute.Type.DOUBLE;
import static org.dragsweep.model.Attribute.Type.VARCHAR;

import java.util.ArrayList;
import java.util.List;
import org.dragsweep.analysis.Evaluation;
import org.dragsweep.analysis.Samples;
import org.dragsweep.grid.Field;
import org.dragsweep.model.Attribute;
import org.dragsweep.model.Column;
import org.dragsweep.model.Labelled;
import org.dragsweep.model.Parameter;
import org.dragsweep.store.parquet.TableColumn;
import org.dragsweep.sweep.Box;
import org.dragsweep.sweep.Sweep;

/** The tables of a result folder, and how their rows are put together. */
public enum Table implements Labelled {
    RESULTS,
    TRAJECTORIES;

    private static final Attribute CONFIG_ID =
            new TableColumn("config_id", BIGINT, "", "the configuration's place in the grid, from 0");

    @Override
    public String label() {
        return Labelled.hyphenated(this);
    }

    public List<Attribute> columns(Sweep sweep) {
        List<Attribute> columns = new ArrayList<>();
        if (this == RESULTS) {
            columns.add(new TableColumn("sweep_id", VARCHAR, List.of(sweep.id()), "", "a hash of the sweep"));
            columns.add(CONFIG_ID);
            columns.addAll(Parameter.ALL);
            columns.addAll(stored(sweep));
        } else {
            columns.add(CONFIG_ID);
            columns.add(new TableColumn("step", BIGINT, "", "completed steps; 0 is the start"));
            columns.add(new TableColumn("t", DOUBLE, "s", "step times dt"));
            for (String name : Samples.STATE) {
                boolean velocity = name.startsWith("v");
                columns.add(new TableColumn(
                        name,
                        DOUBLE,
                        velocity ? "m/s" : "m",
                        (velocity ? "the velocity along " : "the position along ") + name.charAt(name.length() - 1)));
            }
        }
        return columns;
    }

    private static List<Column> stored(Sweep sweep) {
        return Column.ALL.stream().filter(sweep.settings().columns()::contains).toList();
    }

    /** The fields of {@link #RESULTS} for a box. */
    static List<Field> resultRows(Sweep sweep, Box box, Evaluation evaluation) {
        double[] ids = new double[box.size()];
        double first = (double) box.firstId();
        for (int cell = 0; cell < ids.length; cell++) {
            ids[cell] = first + cell;
        }
        List<Field> fields = new ArrayList<>(
                List.of(Field.ZERO, new Field(box.configurations().shape(), ids)));
        Parameter.ALL.forEach(parameter -> fields.add(box.configurations().get(parameter)));
        stored(sweep).forEach(column -> fields.add(evaluation.get(column)));
        return fields;
    }

    /** The fields of {@link #TRAJECTORIES} for samples from a box. */
    public static List<Field> trajectoryRows(Box box, Samples samples) {
        double[] ids = new double[samples.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (double) (box.firstId() + samples.cell(row));
        }
        List<Field> fields =
                new ArrayList<>(List.of(Field.list(ids), samples.steps(), samples.times(box.configurations())));
        for (int component = 0; component < Samples.STATE.size(); component++) {
            fields.add(samples.state(component));
        }
        return fields;
    }
}
