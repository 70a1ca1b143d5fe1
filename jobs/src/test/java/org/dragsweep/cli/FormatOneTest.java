package org.dragsweep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.dragsweep.testing.Folders;
import org.dragsweep.testing.Tools;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A folder that the first release wrote. Every later one must open it whole. */
class FormatOneTest {
    private static final Path FIXTURE = Path.of("jobs/src/test/resources/format-1");

    @TempDir
    Path folder;

    @BeforeEach
    void copy() throws IOException {
        Folders.copy(FIXTURE.resolve("folder"), folder);
    }

    @Test
    void everyTableIsWholeAndAnswers() {
        assertThat(InProcess.run("check", folder).succeeded().out())
                .contains("144 results", "164 trajectory rows", "16 boundary rows");
        Tools.Ran ran = InProcess.run("sql", folder, "--format", "csv", """
                SELECT (SELECT count(*) FROM results WHERE regime = 'diverged') AS diverged,
                       (SELECT round(sum(final_x), 6) FROM results WHERE regime = 'stable') AS x,
                       (SELECT round(sum(z), 6) FROM trajectories WHERE abs(z) < 10) AS z,
                       (SELECT round(1 / max(dt_diverged), 1) FROM boundaries) AS hz,
                       (SELECT max(case_name) FROM results) AS name""").succeeded();
        assertThat(ran.lines().get(1)).isEqualTo("16,481.22025,556.428794,830.6,Boule de pétanque");
        assertThat(ran.err()).isEmpty();
        assertThat(InProcess.run("trace", folder, 143, "--format", "csv")
                        .succeeded()
                        .lines())
                .hasSize(42);
        InProcess.run("report", folder).succeeded();
    }

    @Test
    void itsSweepResumesItWithTheSameRows() throws IOException {
        List<List<Object>> rows = Folders.digest(folder);
        List<List<Object>> limits = Folders.query(folder, "SELECT * FROM $boundaries");
        Files.delete(folder.resolve("results/part-0000000000000-0000000000071.parquet"));
        Files.delete(folder.resolve("boundaries/part-0000000000000-0000000000015.parquet"));
        for (String command : List.of("run", "boundary")) {
            assertThat(InProcess.run(command, FIXTURE.resolve("sweep.conf"), "--out", folder, "--backend", "cpu")
                            .succeeded()
                            .err())
                    .contains("mended");
        }
        assertThat(Folders.digest(folder)).isEqualTo(rows);
        assertThat(Folders.query(folder, "SELECT * FROM $boundaries")).isEqualTo(limits);
    }
}
