package org.dragsweep.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Describes the machine, since a speed means nothing without it. */
public final class Hardware {
    private Hardware() {}

    public static int cores() {
        return Runtime.getRuntime().availableProcessors();
    }

    public static String describe() {
        return processor() + ", " + cores() + (cores() == 1 ? " core" : " cores") + ", " + System.getProperty("os.name")
                + " " + System.getProperty("os.arch") + ", Java " + System.getProperty("java.version");
    }

    private static String processor() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.replaceFirst(".*?:\\s*", ""))
                    .findFirst()
                    .orElse("a processor");
        } catch (IOException | UncheckedIOException e) {
            return "a processor";
        }
    }
}
