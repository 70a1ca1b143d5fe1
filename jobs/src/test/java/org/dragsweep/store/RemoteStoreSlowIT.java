package org.dragsweep.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.dragsweep.testing.Folders;
import org.dragsweep.testing.Launcher;
import org.dragsweep.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real HDFS and a real S3 server, both on loopback. */
class RemoteStoreSlowIT {
    @TempDir
    Path scratch;

    private static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private static Map<String, String> classpath(String folder) {
        return Map.of("DRAGSWEEP_CLASSPATH", Path.of("jobs/target", folder).toAbsolutePath() + "/*");
    }

    @Test
    void hdfs() throws Exception {
        int port = Launcher.freePort();
        Path ready = scratch.resolve("ready.json");
        try (Tools.Started hdfs = Launcher.start(
                classpath("hdfs"),
                "java",
                "-XX:TieredStopAtLevel=1",
                "-Dtest.build.data=" + scratch,
                "-Ddragsweep.log=" + scratch.resolve("hdfs.log"),
                "org.apache.hadoop.test.MiniDFSClusterManager",
                "-format",
                "-nnport",
                port,
                "-writeDetails",
                ready)) {
            Launcher.await(hdfs, "HDFS is up", () -> Files.exists(ready));
            exercise("hdfs://127.0.0.1:" + port + "/sweeps/out", Map.of(), List.of("dfs.replication=1"));
        }
    }

    @Test
    void s3() throws Exception {
        Path weed = Tools.home("SEAWEEDFS_HOME").resolve("bin/weed");
        Path identities = Files.writeString(scratch.resolve("s3.json"), """
                {"identities": [{"name": "test", "credentials": [{"accessKey": "test-key", "secretKey": "test-secret"}], "actions": ["Admin", "Read", "Write", "List"]}]}""");
        List<String> command = new ArrayList<>(Launcher.words(
                weed,
                "server",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-dir=" + scratch,
                "-s3",
                "-s3.config=" + identities,
                "-master.volumeSizeLimitMB=64",
                "-master.telemetry=false"));
        Map<String, Integer> ports = new HashMap<>();
        for (String port : List.of(
                "master.port",
                "master.port.grpc",
                "volume.port",
                "volume.port.grpc",
                "filer.port",
                "filer.port.grpc",
                "s3.port",
                "s3.port.grpc")) {
            ports.put(port, Launcher.freePort());
            command.add("-" + port + "=" + ports.get(port));
        }
        try (Tools.Started server = Tools.start(scratch, Map.of(), command)) {
            Launcher.await(server, "the S3 server is up", () -> isListening(ports.get("s3.port")));
            Tools.run(
                            Map.of(),
                            "bash",
                            "-c",
                            "echo 's3.bucket.create -name sweeps' | '" + weed + "' shell -master=127.0.0.1:"
                                    + ports.get("master.port") + "." + ports.get("master.port.grpc"))
                    .succeeded();
            Map<String, String> environment = new HashMap<>(classpath("s3"));
            environment.put("AWS_EC2_METADATA_DISABLED", "true");
            exercise(
                    "s3a://sweeps/out",
                    environment,
                    List.of(
                            "fs.s3a.endpoint=http://127.0.0.1:" + ports.get("s3.port"),
                            "fs.s3a.endpoint.region=us-east-1",
                            "fs.s3a.path.style.access=true",
                            "fs.s3a.aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
                            "fs.s3a.access.key=test-key",
                            "fs.s3a.secret.key=test-secret"));
        }
    }

    /** Two runs race for one folder; then a part is damaged and mended. */
    private void exercise(String out, Map<String, String> environment, List<String> settings) throws IOException {
        Path sweep = Files.writeString(scratch.resolve("s.conf"), """
                stepper = euler, steps = 100, drag_factor = 0.3, dt = [0.1, 0.7], b = { from = 0, to = 30, count = 600 }, trajectories.configs = 20""");
        List<String> conf = settings.stream()
                .flatMap(setting -> Stream.of("--conf", "spark.hadoop." + setting))
                .toList();
        Supplier<Tools.Started> run = () ->
                Launcher.start(environment, "run", sweep, "--out", out, "--backend", "cpu", "--chunk-size", 100, conf);
        try (Tools.Started one = run.get();
                Tools.Started other = run.get()) {
            one.await().succeeded();
            other.await().succeeded();
        }
        Function<List<Object>, Tools.Ran> shell = arguments -> Launcher.run(
                        environment,
                        "java",
                        "-Ddragsweep.log=" + scratch.resolve("shell.log"),
                        "org.apache.hadoop.fs.FsShell",
                        settings.stream().map(setting -> "-D" + setting).toList(),
                        arguments)
                .succeeded();
        Launcher.run(environment, "check", out, conf).succeeded();

        shell.apply(List.of("-put", "-f", sweep, out + "/results/" + new Chunk(300, 400).name() + ".parquet"));
        assertThat(Launcher.run(environment, "check", out, conf).exit()).isOne();
        assertThat(run.get().await().succeeded().err()).contains("11 of 12 chunks already done");

        assertThat(Launcher.run(
                                environment,
                                "sql",
                                out,
                                "--engine",
                                "spark",
                                "--format",
                                "csv",
                                conf,
                                "SELECT count(DISTINCT config_id), (SELECT count(DISTINCT config_id) FROM trajectories) FROM results")
                        .lines())
                .last()
                .isEqualTo("1200,20");
        shell.apply(List.of("-get", out, scratch.resolve("copy")));
        assertThat(Folders.digest(scratch.resolve("copy"))).isEqualTo(Folders.expectedDigest(sweep, scratch));
    }
}
