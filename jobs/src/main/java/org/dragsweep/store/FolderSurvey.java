package org.dragsweep.store;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.dragsweep.model.Numbers;

/** What a folder holds, going by its listings alone. {@link FolderAudit} reads the bytes. */
public final class FolderSurvey {
    private final Manifest manifest;
    private final Map<Job, List<Chunk>> committed = new EnumMap<>(Job.class);
    private final Map<Table, Map<String, Long>> sizes = new EnumMap<>(Table.class);

    public FolderSurvey(ResultFolder folder, Manifest manifest) throws IOException {
        this.manifest = manifest;
        for (Job job : manifest.jobs()) {
            Set<String> records = folder.storage().list(job.commits()).keySet();
            for (Table table : job.tables()) {
                sizes.put(table, folder.storage().list(table.label()));
            }
            committed.put(
                    job,
                    manifest.plan(job).chunks().stream()
                            .filter(chunk -> records.contains(ResultFolder.commitName(chunk))
                                    && has(job.tables().get(0), chunk))
                            .toList());
        }
    }

    /** The sizes of a table's files, by name. */
    Map<String, Long> files(Table table) {
        return sizes.getOrDefault(table, Map.of());
    }

    private boolean has(Table table, Chunk chunk) {
        return files(table).containsKey(chunk.name() + ".parquet");
    }

    private List<Chunk> committed(Job job) {
        return committed.getOrDefault(job, List.of());
    }

    boolean hasEveryChunk(Job job) {
        return committed(job).size() == manifest.plan(job).size();
    }

    boolean isMarkedWhole(Job job) {
        return hasEveryChunk(job)
                && job.tables().stream().allMatch(table -> files(table).containsKey(ResultFolder.SUCCESS));
    }

    /** What a reader should be told before trusting the tables, if anything. */
    public Optional<String> caveat() {
        return manifest.jobs().stream().flatMap(job -> caveat(job).stream()).reduce((a, b) -> a + "; and " + b);
    }

    Optional<String> caveat(Job job) {
        String command = "the same `" + job.label() + "`";
        if (!isMarkedWhole(job)) {
            return Optional.of("the folder is not whole: it has " + progress(job) + "; " + command + " finishes it");
        }
        long bytes = job.tables().stream()
                .flatMap(table -> files(table).entrySet().stream())
                .filter(file ->
                        ResultFolder.isOwnName(file.getKey()) && !file.getKey().equals(ResultFolder.EMPTY_PART))
                .mapToLong(Map.Entry::getValue)
                .sum();
        return bytes == manifest.section(job).bytes()
                ? Optional.empty()
                : Optional.of("a part is missing or damaged; `dragsweep check` finds it, and " + command + " mends it");
    }

    /** The paths of a table's parts that belong to committed chunks. */
    public List<String> parts(Table table) {
        return manifest.jobs().stream()
                .filter(job -> job.tables().contains(table))
                .flatMap(job -> committed(job).stream())
                .filter(chunk -> has(table, chunk))
                .map(chunk -> ResultFolder.partPath(table, chunk))
                .toList();
    }

    /** Such as "3 of 8 chunks, 37.5% of the configurations". */
    String progress(Job job) {
        ChunkPlan plan = manifest.plan(job);
        double done = (double) committed(job).stream().mapToLong(Chunk::size).sum();
        double percent = Math.floor(1000 * done / (double) plan.configurations()) / 10;
        return Numbers.grouped(committed(job).size()) + " of " + Numbers.grouped(plan.size()) + " chunks, "
                + Numbers.exact(percent) + "% of the " + (job == Job.RUN ? "configurations" : "bodies");
    }
}
