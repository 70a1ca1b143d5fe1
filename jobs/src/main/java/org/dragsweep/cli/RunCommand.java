package org.dragsweep.cli;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaSparkContext;
import org.dragsweep.engine.select.Backend;
import org.dragsweep.model.Numbers;
import org.dragsweep.spark.ChunkPlanner;
import org.dragsweep.spark.SparkSettings;
import org.dragsweep.spark.SweepJob;
import org.dragsweep.spark.Workload;
import org.dragsweep.store.ChunkPlan;
import org.dragsweep.store.FolderClaim;
import org.dragsweep.store.LocalStorage;
import org.dragsweep.store.Manifest;
import org.dragsweep.store.ResultFolder;
import org.dragsweep.store.Totals;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.SweepReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Runs a sweep, or resumes or mends it, and prints what was found.",
        footer = {
            "%nExamples:",
            "  dragsweep run conf/euler-instability.conf",
            "  dragsweep run conf/bouncing-ball.conf --set precision=f32 --out runs/ball-f32",
            "  dragsweep run big.conf --master spark://head:7077 --out hdfs://head/sweeps/big"
        })
final class RunCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    final SweepOptions sweepOptions = new SweepOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The result folder, on any Hadoop file system (default: runs/<the file's name>).")
    @Nullable
    String out;

    @Option(names = "--overwrite", description = "Starts again, removing what dragsweep wrote in the folder before.")
    boolean overwrite;

    @Mixin
    final BackendOption backendOption = new BackendOption();

    @Mixin
    final SparkOptions sparkOptions = new SparkOptions();

    @Option(
            names = "--chunk-size",
            paramLabel = "N",
            description = "Configurations in each task and file of a new folder (default: sized by their work).")
    @Nullable
    Long chunkSize;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        long started = System.nanoTime();
        Sweep sweep = sweepOptions.read(terminal);
        SparkSettings settings = sparkOptions.settings();
        String location = out != null ? out : "runs/" + SweepReader.baseName(sweepOptions.file);
        ResultFolder folder = sparkOptions.folder(location);
        // In local mode this tries the engine, so one that cannot start fails before the folder is touched.
        boolean gpu = expectsGpu(settings);
        ChunkPlan plan = chunkSize != null ? ChunkPlanner.bySize(sweep, chunkSize) : ChunkPlanner.byWork(sweep, gpu);
        Workload workload = new Workload(sweep);
        try (FolderClaim claim =
                FolderClaim.take(folder, new Manifest(sweep, plan), overwrite, workload.leastBytes())) {
            if (folder.storage() instanceof LocalStorage local) {
                SparkLog.sendTo(local.root().resolve(FolderClaim.LOG));
            }
            Optional<Totals> totals = runJob(claim, settings, workload, location);
            totals.ifPresent(done -> new RunSummary(terminal, sweep, done, location)
                    .print((double) (System.nanoTime() - started) / 1e9));
            return totals.isPresent() ? Main.DONE : Main.FAILED;
        }
    }

    private boolean expectsGpu(SparkSettings settings) {
        return settings.isLocal()
                ? backendOption.backend.findsGpu()
                : backendOption.backend == Backend.CUDA || settings.schedulesGpus();
    }

    private Optional<Totals> runJob(FolderClaim claim, SparkSettings settings, Workload workload, String location)
            throws IOException {
        Sweep sweep = claim.manifest().sweep();
        int chunks = claim.manifest().plan().size();
        terminal.note(sweep.name() + ": " + Numbers.counted(sweep.grid().size(), "configuration") + " in "
                + Numbers.counted(chunks, "chunk") + ", into " + location);
        ProgressBar progress = new ProgressBar(terminal, workload, chunks);
        String resume = "Finished chunks are kept: run the same command again"
                + (overwrite ? ", without --overwrite," : "") + " to resume.";
        Thread farewell = new Thread(() -> progress.abandon("Stopped. " + resume));
        Runtime.getRuntime().addShutdownHook(farewell);
        try (JavaSparkContext spark = new JavaSparkContext(settings.toConf(sweep.name()))) {
            Totals totals = SweepJob.run(spark, claim, backendOption.backend, progress);
            progress.finish();
            return Optional.of(totals);
        } catch (Exception e) {
            // Spark throws checked exceptions without declaring them.
            if (withdraw(farewell)) {
                progress.abandon(
                        "dragsweep: the run failed: " + Failures.explain(e) + "\n" + resume + SparkLog.pointer());
            }
            return Optional.empty();
        } finally {
            withdraw(farewell);
        }
    }

    /** False if the JVM is already shutting down, as after Ctrl-C. */
    private static boolean withdraw(Thread hook) {
        try {
            return Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            return false;
        }
    }
}
