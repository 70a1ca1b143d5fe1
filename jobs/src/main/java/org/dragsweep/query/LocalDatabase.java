package org.dragsweep.query;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.dragsweep.model.Refusal;
import org.dragsweep.store.FolderSurvey;
import org.dragsweep.store.Manifest;
import org.dragsweep.store.ResultFolder;
import org.dragsweep.store.Table;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** A result folder in DuckDB. Only committed parts are read, so an unfinished folder gives right answers as far as it goes. */
public final class LocalDatabase implements AutoCloseable {
    private static final Pattern STRINGS_AND_COMMENTS =
            Pattern.compile("'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|(?s:/\\*.*?\\*/)");
    private static final Pattern DOWNLOAD =
            Pattern.compile("(?i)(^|;)\\s*((force\\s+)?install|update\\s+extensions)\\b");

    /** The failures that are the query's own fault, and not the folder's or the machine's. */
    private static final Pattern QUERY_MISTAKE =
            Pattern.compile("(Parser|Binder|Catalog|Conversion|Syntax|Not implemented) Error|No statements");

    private final Connection connection;

    public LocalDatabase(ResultFolder folder, Manifest manifest, FolderSurvey survey) throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("jdbc_stream_results", "true");
        // DuckDB would spill into the working directory.
        settings.setProperty(
                "temp_directory",
                Path.of(
                                System.getProperty("java.io.tmpdir"),
                                "dragsweep-sql-" + ProcessHandle.current().pid())
                        .toString());
        this.connection = new DuckDBDriver().connect("jdbc:duckdb:", settings);
        try (Statement statement = connection.createStatement()) {
            for (Table table : manifest.tables()) {
                List<String> parts = survey.parts(table);
                String source = parts.isEmpty()
                        ? Views.empty(table, manifest.sweep())
                        : parts.stream()
                                .map(part -> literal(withoutGlob(folder.location() + "/" + part)))
                                .collect(Collectors.joining(
                                        ", ", "SELECT * FROM read_parquet([", "], hive_partitioning = false)"));
                statement.execute("CREATE VIEW " + table.label() + " AS " + source);
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static String withoutGlob(String path) {
        return path.replaceAll("[*?\\[]", "[$0]");
    }

    /** Runs one or more statements, and hands over the rows of the last. */
    public void query(String sql, Rows rows) throws SQLException {
        if (DOWNLOAD.matcher(STRINGS_AND_COMMENTS.matcher(sql).replaceAll(" ")).find()) {
            throw new Refusal("dragsweep's DuckDB downloads no extensions; for a remote folder use --engine spark");
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            if (!statement.execute()) {
                return;
            }
            try (ResultSet results = statement.getResultSet()) {
                List<String> columns = new ArrayList<>();
                for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
                    columns.add(results.getMetaData().getColumnLabel(i));
                }
                rows.start(columns);
                while (results.next()) {
                    List<@Nullable Object> row = new ArrayList<>(columns.size());
                    for (int i = 1; i <= columns.size(); i++) {
                        row.add(results.getObject(i));
                    }
                    rows.add(row);
                }
                rows.finish();
            }
        } catch (SQLException e) {
            if (QUERY_MISTAKE.matcher(String.valueOf(e.getMessage())).find()) {
                throw new Refusal(String.valueOf(e.getMessage()).strip());
            }
            throw e;
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
