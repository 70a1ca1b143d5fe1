package org.dragsweep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The {@code ./dragsweep} of this checkout, in a process of its own. */
public final class Launcher {
    public static final Path SCRIPT = Path.of("dragsweep").toAbsolutePath();

    private Launcher() {}

    public static Tools.Started start(Map<String, String> environment, Object... arguments) {
        return Tools.start(SCRIPT.getParent(), environment, words(SCRIPT, arguments));
    }

    public static Tools.Ran run(Map<String, String> environment, Object... arguments) {
        return start(environment, arguments).await();
    }

    public static Tools.Ran run(Object... arguments) {
        return run(Map.of(), arguments);
    }

    /** A command line; a list among the arguments is spliced in. */
    public static List<String> words(Object program, Object... arguments) {
        return Stream.concat(Stream.of(program), Arrays.stream(arguments))
                .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                .map(Object::toString)
                .toList();
    }

    /** Waits for something that a running process is to bring about. */
    public static void await(Tools.Started process, String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
        while (!condition.call()) {
            if (!process.process().isAlive() || System.nanoTime() > deadline) {
                assertThat(condition.call())
                        .as("%s, with the output\n%s", what, process.output())
                        .isTrue();
            }
            Thread.sleep(10);
        }
    }

    public static int freePort() throws IOException {
        try (java.net.ServerSocket socket =
                new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
