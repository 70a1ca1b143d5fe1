package org.dragsweep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.dragsweep.testing.Folders;
import org.dragsweep.testing.Gpu;
import org.dragsweep.testing.Launcher;
import org.dragsweep.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundle that checks a GPU host, run against the stand-in driver. */
class CheckBundleSlowIT {
    @TempDir
    Path scratch;

    @Test
    void theCheckBundleRunsWithNoJavaOnThePath() throws IOException {
        Map<String, String> environment = Gpu.standInEnvironment();
        Path bundle = Path.of(Tools.script("cuda/build-check-bundle").out().strip());
        assertThat(Files.size(bundle)).isLessThan(60_000_000);
        Path host = Files.createDirectory(scratch.resolve("gpu host"));
        Tools.run(Map.of(), "tar", "-xzf", bundle.toString(), "-C", host.toString())
                .succeeded();
        assertThat(Folders.files(host.resolve("dragsweep-gpu-check/lib")))
                .noneMatch(jar -> jar.getFileName().toString().matches("(spark|hadoop|scala).*"));
        Tools.start(
                        host,
                        Map.of(),
                        Launcher.words(
                                "/usr/bin/env",
                                "-i",
                                "PATH=/nonexistent",
                                "LD_LIBRARY_PATH=" + environment.get("LD_LIBRARY_PATH"),
                                "/bin/bash",
                                "dragsweep-gpu-check/check",
                                "--sweeps",
                                26,
                                "--set",
                                "dt.count=2",
                                "--set",
                                "steps=20"))
                .await()
                .succeeded();
        assertThat(host.resolve("gpu-check-report.txt"))
                .content()
                .contains("stand-in driver, no GPU", " 0 differing columns", "f32 through Parquet", "PASSED")
                .doesNotContain("RED");
    }
}
