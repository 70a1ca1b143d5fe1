package org.dragsweep.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.dragsweep.engine.Engine;
import org.dragsweep.engine.cpu.CpuEngine;
import org.dragsweep.store.ChunkPlan;
import org.dragsweep.store.ChunkWriter;
import org.dragsweep.store.FolderClaim;
import org.dragsweep.store.Job;
import org.dragsweep.store.LocalStorage;
import org.dragsweep.store.Manifest;
import org.dragsweep.store.ResultFolder;
import org.dragsweep.store.Totals;
import org.dragsweep.sweep.Sweep;
import org.dragsweep.sweep.SweepReader;
import org.dragsweep.testing.Tools;

/** A result folder that is made, and asked about, in this process and without Spark. */
record SweptFolder(Path path) {
    static SweptFolder of(Path parent, String text) throws IOException {
        Sweep sweep = SweepReader.parse("sweep.conf", text).sweep();
        Path path = Files.createTempDirectory(parent, "run");
        ResultFolder folder = new ResultFolder(new LocalStorage(path));
        ChunkPlan plan = new ChunkPlan(List.of(new ChunkPlan.Run(sweep.grid().size(), 1)));
        try (FolderClaim claim = FolderClaim.take(folder, new Manifest(sweep, Job.RUN, plan), false, 0);
                Engine engine = new CpuEngine()) {
            Totals totals = new Totals();
            totals.add(ChunkWriter.write(folder, sweep, Job.RUN, plan.chunks().get(0), engine));
            claim.finish(totals, true);
        }
        return new SweptFolder(path);
    }

    static Tools.Ran dragsweep(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Main.run(new Terminal(InputStream.nullInputStream(), out, err), arguments);
        return new Tools.Ran(exit, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    Tools.Ran run(String command, String... options) {
        return dragsweep(Stream.concat(Stream.of(command, path.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    /** The rows of a query, given as it is to {@code sql}. */
    JsonNode sql(String... query) throws IOException {
        String[] options =
                Stream.concat(Stream.of("--format", "json"), Stream.of(query)).toArray(String[]::new);
        return new ObjectMapper().readTree(run("sql", options).succeeded().out());
    }

    Path report() {
        return Path.of(run("report").lines().get(0));
    }
}
