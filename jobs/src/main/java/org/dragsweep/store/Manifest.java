package org.dragsweep.store;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dragsweep.model.Refusal;
import org.dragsweep.sweep.Grid;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.SweepReader;

/**
 * {@code manifest.json}: what a folder holds and how it is cut up.
 *
 * @param numericsVersion that of the version which started the folder
 * @param bytes the size of all the committed parts when a run last finished; 0 before that
 */
public record Manifest(int numericsVersion, Sweep sweep, ChunkPlan plan, long bytes) {
    public static final String FILE = "manifest.json";

    /** Rises when an older version could no longer read a folder. */
    public static final int FORMAT_VERSION = 1;

    /** Rises whenever a stored bit could change. A test pins a hash of the rows to it. */
    public static final int NUMERICS_VERSION = 1;

    private static final String PRODUCT = "dragsweep";

    public Manifest(Sweep sweep, ChunkPlan plan) {
        this(NUMERICS_VERSION, sweep, plan, 0);
    }

    /** With what is known so far; {@link #toJson(Totals, Instant)} adds the rest at the end of a run. */
    public String toJson() {
        return Json.render(tree(), true);
    }

    String toJson(Totals totals, Instant started) {
        Map<String, Object> tree = tree();
        tree.put(
                "engines",
                totals.engines().entrySet().stream()
                        .map(engine -> Map.of(
                                "engine",
                                engine.getKey(),
                                "chunks",
                                engine.getValue().chunks(),
                                "configurations",
                                engine.getValue().configurations(),
                                "seconds",
                                engine.getValue().seconds()))
                        .toList());
        tree.put("rows", Arrays.stream(Table.values()).collect(Collectors.toMap(Table::label, totals::rows)));
        tree.put("bytes", totals.bytes());
        Instant finished = Instant.now();
        tree.put(
                "timings",
                Map.of(
                        "started",
                        started.toString(),
                        "finished",
                        finished.toString(),
                        "seconds",
                        (double) Duration.between(started, finished).toMillis() / 1000));
        return Json.render(tree, true);
    }

    private Map<String, Object> tree() {
        Grid grid = sweep.grid();
        Map<String, Object> tree = new TreeMap<>();
        tree.put("product", PRODUCT);
        tree.put("format_version", FORMAT_VERSION);
        tree.put("numerics_version", numericsVersion);
        tree.put("sweep_id", sweep.id());
        tree.put("sweep", sweep.definition().root().unwrapped());
        tree.put("configurations", grid.size());
        tree.put(
                "axes",
                IntStream.range(0, grid.rank())
                        .mapToObj(d -> Map.of(
                                "name", grid.swept().get(d).label(), "count", grid.length(d), "stride", grid.stride(d)))
                        .toList());
        tree.put(
                "chunk_plan",
                plan.runs().stream()
                        .map(run -> Map.of("configurations", run.configurations(), "chunks", run.chunks()))
                        .toList());
        return tree;
    }

    /** Whether text is, or was before some damage, a manifest of this product's. */
    static boolean isOurs(String text) {
        return text.contains("\"" + PRODUCT + "\"") && text.contains("\"format_version\"");
    }

    /** Looks at nothing else, since a newer format may differ in anything else. */
    static void requireKnownFormat(String text, String location) {
        Matcher format =
                Pattern.compile("\"format_version\"\\s*:\\s*(\\d{1,9})").matcher(text);
        if (format.find() && Integer.parseInt(format.group(1)) > FORMAT_VERSION) {
            throw new Refusal(location + " has format version " + format.group(1) + ", and this dragsweep reads up to "
                    + FORMAT_VERSION + "; use a newer dragsweep");
        }
    }

    /** Reads a manifest; the location is for messages. */
    public static Manifest fromJson(String text, String location) {
        requireKnownFormat(text, location);
        try {
            Config json = Json.parse(text);
            Manifest manifest = new Manifest(
                    json.getInt("numerics_version"),
                    SweepReader.restore(json.getConfig("sweep")),
                    new ChunkPlan(json.getConfigList("chunk_plan").stream()
                            .map(run -> new ChunkPlan.Run(run.getLong("configurations"), run.getInt("chunks")))
                            .toList()),
                    json.hasPath("bytes") ? json.getLong("bytes") : 0);
            if (manifest.sweep.id().equals(json.getString("sweep_id"))
                    && manifest.plan.configurations() == manifest.sweep.grid().size()) {
                return manifest;
            }
        } catch (ConfigException | Refusal e) {
            throw damaged(location);
        }
        throw damaged(location);
    }

    private static Refusal damaged(String location) {
        return new Refusal(location + "/" + FILE + " is damaged; restore it, or start again with `run --overwrite`");
    }
}
