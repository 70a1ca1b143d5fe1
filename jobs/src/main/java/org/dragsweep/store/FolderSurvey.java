package org.dragsweep.store;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.dragsweep.model.Numbers;

/** What a folder holds, going by its listings alone. {@link FolderAudit} reads the bytes. */
public final class FolderSurvey {
    private final Manifest manifest;
    private final List<Chunk> committed;
    private final Map<Table, Map<String, Long>> sizes = new EnumMap<>(Table.class);

    public FolderSurvey(ResultFolder folder, Manifest manifest) throws IOException {
        this.manifest = manifest;
        Set<String> records = folder.storage().list(ResultFolder.COMMITS).keySet();
        for (Table table : Table.values()) {
            sizes.put(table, folder.storage().list(table.label()));
        }
        this.committed = manifest.plan().chunks().stream()
                .filter(chunk -> records.contains(ResultFolder.commitName(chunk)) && has(Table.RESULTS, chunk))
                .toList();
    }

    Set<String> names(Table table) {
        return Objects.requireNonNull(sizes.get(table)).keySet();
    }

    private boolean has(Table table, Chunk chunk) {
        return names(table).contains(chunk.name() + ".parquet");
    }

    public int committedChunks() {
        return committed.size();
    }

    public long committedConfigurations() {
        return committed.stream().mapToLong(Chunk::size).sum();
    }

    public boolean isMarkedWhole() {
        return committed.size() == manifest.plan().size()
                && sizes.values().stream().allMatch(files -> files.containsKey(ResultFolder.SUCCESS));
    }

    /** What a reader should be told before trusting the tables, if anything. */
    public Optional<String> caveat() {
        long bytes = sizes.values().stream()
                .flatMap(files -> files.entrySet().stream())
                .filter(file ->
                        ResultFolder.isOwnName(file.getKey()) && !file.getKey().equals(ResultFolder.EMPTY_PART))
                .mapToLong(Map.Entry::getValue)
                .sum();
        if (!isMarkedWhole()) {
            return Optional.of("the folder is not whole: it has " + progress() + "; the same `run` finishes it");
        }
        return bytes == manifest.bytes()
                ? Optional.empty()
                : Optional.of("a part is missing or damaged; `dragsweep check` finds it, and the same `run` mends it");
    }

    /** The paths of a table's parts that belong to committed chunks. */
    public List<String> parts(Table table) {
        return committed.stream()
                .filter(chunk -> has(table, chunk))
                .map(chunk -> ResultFolder.partPath(table, chunk))
                .toList();
    }

    /** Such as "3 of 8 chunks, 37.5% of the configurations". */
    public String progress() {
        double percent = Math.floor(1000.0
                        * (double) committedConfigurations()
                        / (double) manifest.sweep().grid().size())
                / 10;
        return Numbers.grouped(committed.size()) + " of "
                + Numbers.grouped(manifest.plan().size()) + " chunks, " + Numbers.exact(percent)
                + "% of the configurations";
    }
}
