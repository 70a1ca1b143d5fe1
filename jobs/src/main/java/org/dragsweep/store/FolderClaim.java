package org.dragsweep.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.dragsweep.model.Numbers;
import org.dragsweep.model.Refusal;

/** A run's hold on its folder, from checking that it may write there to marking the tables whole. */
public final class FolderClaim implements Closeable {
    public static final String LOG = "spark.log";

    private static final String LOCK = "_lock";

    /** What a run leaves if it dies before its manifest is written, and what file systems and desktops leave. */
    private static final Set<String> HARMLESS = Set.of(LOCK, ResultFolder.TEMPORARY, LOG, "lost+found", ".DS_Store");

    private final ResultFolder folder;
    private final Storage storage;
    private final Manifest manifest;
    private final Job job;
    private final Closeable lock;
    private final Instant started = Instant.now();

    private FolderClaim(ResultFolder folder, Manifest manifest, Job job, Closeable lock) {
        this.job = job;
        this.folder = folder;
        this.storage = folder.storage();
        this.manifest = manifest;
        this.lock = lock;
    }

    /**
     * Starts a job in a folder or resumes it. A resumed job keeps its own chunk plan. Overwriting spares the other job's
     * tables if they are of the same sweep.
     *
     * @param wanted has the one job to do
     * @param bytes roughly how much the whole sweep will write, at the least
     */
    public static FolderClaim take(ResultFolder folder, Manifest wanted, boolean overwrite, double bytes)
            throws IOException {
        // Once before the lock file is made, so that a folder which is refused stays untouched.
        existing(folder, wanted, overwrite);
        if (folder.storage() instanceof LocalStorage local) {
            requireRoom(local, bytes);
        }
        Closeable lock = folder.storage() instanceof LocalStorage local ? lock(local.root()) : () -> {};
        try {
            Optional<Manifest> existing = existing(folder, wanted, overwrite);
            Job job = wanted.sections().firstKey();
            boolean resumed = !overwrite
                    && existing.filter(found -> found.jobs().contains(job)).isPresent();
            Manifest manifest = existing.map(found -> resumed ? found : found.with(job, wanted.section(job)))
                    .orElse(wanted);
            FolderClaim claim = new FolderClaim(folder, manifest, job, lock);
            claim.prepare(resumed ? List.of() : existing.isPresent() ? List.of(job) : List.of(Job.values()));
            return claim;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** The manifest to go on with, or nothing if the folder is to be started afresh. */
    private static Optional<Manifest> existing(ResultFolder folder, Manifest wanted, boolean overwrite)
            throws IOException {
        if (folder.storage() instanceof LocalStorage local && Files.isRegularFile(local.root())) {
            throw new Refusal(folder.location() + " is a file; give --out a folder");
        }
        if (folder.readText(Manifest.FILE).filter(Manifest::isOurs).isEmpty()) {
            Set<String> names = new TreeSet<>(folder.storage().list("").keySet());
            names.removeAll(HARMLESS);
            // Commit records show that the folder is dragsweep's although its manifest is lost.
            boolean orphaned = folder.hasCommits();
            if (!names.isEmpty() && !orphaned) {
                throw new Refusal(folder.location() + " holds files that dragsweep did not write, such as "
                        + names.iterator().next() + "; give --out a new or empty folder");
            }
            if (orphaned && !overwrite) {
                throw new Refusal(folder.location() + " has lost its " + Manifest.FILE
                        + "; restore it, or start again with --overwrite");
            }
            return Optional.empty();
        }
        if (overwrite) {
            // This version cannot know which files a newer one wrote.
            Manifest.requireKnownFormat(folder.readText(Manifest.FILE).orElse(""), folder.location());
            try {
                return Optional.of(matching(folder, wanted));
            } catch (Refusal another) {
                return Optional.empty();
            }
        }
        return Optional.of(matching(folder, wanted));
    }

    private static Manifest matching(ResultFolder folder, Manifest wanted) throws IOException {
        Manifest found = folder.manifest();
        if (!found.sweep().id().equals(wanted.sweep().id())) {
            throw new Refusal(folder.location()
                    + " holds another sweep; give another --out, or replace it with --overwrite. They differ in\n  "
                    + String.join("\n  ", wanted.sweep().differencesFrom(found.sweep())));
        }
        if (found.numericsVersion() != wanted.numericsVersion()) {
            throw new Refusal(folder.location() + " was computed with numerics version " + found.numericsVersion()
                    + " and this is version " + wanted.numericsVersion()
                    + ", so their rows must not be mixed; give another --out, or replace it with --overwrite");
        }
        return new Manifest(found.numericsVersion(), wanted.sweep(), found.sections());
    }

    private static void requireRoom(LocalStorage storage, double bytes) throws IOException {
        Path existing = storage.root();
        while (!Files.exists(existing)) {
            existing = Objects.requireNonNull(existing.getParent());
        }
        long room = Files.getFileStore(existing).getUsableSpace();
        for (String folder : Stream.concat(
                        Arrays.stream(Table.values()).map(Table::label), Stream.of(ResultFolder.TEMPORARY))
                .toList()) {
            room += storage.list(folder).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
        }
        if (bytes > (double) room) {
            throw new Refusal(storage.location() + ": the results need at least " + Numbers.bytes(bytes)
                    + " and the disk has " + Numbers.bytes((double) room)
                    + "; shorten an axis, store fewer columns or trajectories, or give --out another disk");
        }
    }

    /** The operating system drops the lock when its process dies, so a dead run never blocks a resume. */
    private static Closeable lock(Path root) throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(
                    Files.createDirectories(root).resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new Refusal(root + " cannot be written to; give --out another folder");
        }
        boolean free;
        try {
            free = channel.tryLock() != null;
        } catch (OverlappingFileLockException e) {
            free = false;
        } catch (IOException e) {
            // Some network file systems have no locks. Two runs there still leave right rows.
            free = true;
        }
        if (!free) {
            channel.close();
            throw new Refusal("another run is writing to " + root + "; wait for it, or give another --out");
        }
        return channel;
    }

    private void prepare(List<Job> cleared) throws IOException {
        if (storage instanceof LocalStorage) {
            folder.prune(ResultFolder.TEMPORARY, path -> false);
        }
        for (Job old : cleared) {
            // In this order, so that a folder never claims more than it holds.
            folder.markUnfinished(old);
            folder.prune(old.commits(), path -> false);
            for (Table table : old.tables()) {
                folder.prune(table.label(), path -> false);
            }
        }
        if (!cleared.isEmpty()) {
            folder.writeText(Manifest.FILE, manifest.toJson());
        } else if (!new FolderSurvey(folder, manifest).hasEveryChunk(job)) {
            folder.markUnfinished(job);
        }
    }

    public Job job() {
        return job;
    }

    public ChunkPlan plan() {
        return manifest.plan(job);
    }

    public String location() {
        return folder.location();
    }

    public Manifest manifest() {
        return manifest;
    }

    /** Checks that every committed part can be seen from here, tidies up, and marks the tables whole. */
    public void finish(Totals totals, boolean computedAny) throws IOException {
        try {
            finishOnce(totals, computedAny);
        } catch (IOException e) {
            if (storage instanceof LocalStorage) {
                throw e;
            }
            // A remote store has no lock, so a rival run may have tidied away a file that this one was writing.
            finishOnce(totals, true);
        }
    }

    private void finishOnce(Totals totals, boolean computedAny) throws IOException {
        Manifest current = folder.manifest();
        if (!current.sweep().id().equals(manifest.sweep().id())
                || !current.jobs().contains(job)
                || !current.plan(job).equals(plan())) {
            folder.markUnfinished(job);
            throw new IOException("another run has taken over " + folder.location()
                    + " with another sweep or chunk plan; let it end, then run it again");
        }
        Set<String> records = plan().chunks().stream()
                .map(chunk -> ResultFolder.commitPath(job, chunk))
                .collect(Collectors.toSet());
        folder.prune(job.commits(), records::contains);
        Map<String, Long> unseen = new TreeMap<>(totals.partBytes());
        for (Table table : job.tables()) {
            String empty = table.label() + "/" + ResultFolder.EMPTY_PART;
            folder.prune(table.label(), totals.partBytes()::containsKey);
            storage.list(table.label()).forEach((name, bytes) -> unseen.remove(table.label() + "/" + name, bytes));
            if (totals.rows(table) == 0) {
                try (PartWriter part = new PartWriter(storage, table.columns(manifest.sweep()))) {
                    part.publish(empty);
                }
            }
        }
        if (!unseen.isEmpty()) {
            throw new IOException(unseen.keySet().iterator().next() + " was committed but is not in "
                    + folder.location() + "; run the command again to mend it");
        }
        if (computedAny || new FolderSurvey(folder, current).caveat(job).isPresent()) {
            for (String path : Stream.concat(totals.partBytes().keySet().stream(), records.stream())
                    .toList()) {
                storage.sync(path);
            }
            folder.writeText(
                    Manifest.FILE,
                    new Manifest(current.numericsVersion(), manifest.sweep(), current.sections())
                            .finished(job, totals, started)
                            .toJson());
            for (Table table : job.tables()) {
                folder.writeText(table.label() + "/" + ResultFolder.SUCCESS, "");
            }
        }
        folder.prune(ResultFolder.TEMPORARY, path -> false);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
