package org.dragsweep.query;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.dragsweep.model.Refusal;
import org.dragsweep.spark.SparkSettings;
import org.dragsweep.store.FolderSurvey;
import org.dragsweep.store.Manifest;
import org.dragsweep.store.ResultFolder;
import org.dragsweep.store.Storage;
import org.dragsweep.store.Table;
import org.jspecify.annotations.Nullable;

/** A result folder in Spark SQL, for one that is remote or too large for a machine. */
public final class SparkDatabase implements AutoCloseable {
    private static final String PART_NAME = "part-" + "[0-9]".repeat(13) + "-" + "[0-9]".repeat(13) + ".parquet";

    private final SparkSession spark;

    public SparkDatabase(SparkSettings settings, ResultFolder folder, Manifest manifest, FolderSurvey survey) {
        this.spark = SparkSession.builder().config(settings.toConf("sql")).getOrCreate();
        String root = Storage.isLocal(folder.location()) ? "file://" + folder.location() : folder.location();
        boolean whole = survey.caveat().isEmpty();
        for (Table table : manifest.tables()) {
            List<String> parts = survey.parts(table);
            // Spark asks the store about each path that it is given, so a whole table is named by its folder.
            String[] paths = (whole ? List.of(table.label()) : parts)
                    .stream()
                            .map(path -> (root + "/" + path).replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0"))
                            .toArray(String[]::new);
            Dataset<Row> empty = spark.sql(Views.empty(table, manifest.sweep()));
            DataFrameReader reader = spark.read().schema(empty.schema()).option("pathGlobFilter", PART_NAME);
            (parts.isEmpty() ? empty : reader.parquet(paths)).createOrReplaceTempView(table.label());
        }
    }

    /** Runs one statement. Its rows come to the driver a partition at a time. */
    public void query(String sql, Rows rows) {
        Dataset<Row> result = analyse(sql);
        rows.start(List.of(result.columns()));
        for (Iterator<Row> found = result.toLocalIterator(); found.hasNext(); ) {
            Row row = found.next();
            List<@Nullable Object> cells = new ArrayList<>(row.length());
            IntStream.range(0, row.length()).forEach(i -> cells.add(row.get(i)));
            rows.add(cells);
        }
        rows.finish();
    }

    private Dataset<Row> analyse(String sql) {
        try {
            return spark.sql(sql);
        } catch (Exception e) {
            // Scala throws this checked exception without declaring it.
            if (e instanceof AnalysisException mistake) {
                throw new Refusal(mistake.getSimpleMessage());
            }
            throw e;
        }
    }

    @Override
    public void close() {
        spark.stop();
    }
}
