package org.dragsweep.cli;

import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The standard streams, in UTF-8 whatever the locale. */
final class Terminal {
    /** The reader of standard output has gone, as {@code head} does when it has had enough. */
    static final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final InputStream in;
    private final PrintWriter out;
    private final PrintWriter err;
    private volatile @Nullable IOException outputFailure;

    Terminal(InputStream in, OutputStream out, OutputStream err) {
        this.in = in;
        this.out = new PrintWriter(
                new BufferedWriter(new OutputStreamWriter(new Watched(out), StandardCharsets.UTF_8), 1 << 16));
        this.err = new PrintWriter(new OutputStreamWriter(err, StandardCharsets.UTF_8), true);
    }

    InputStream in() {
        return in;
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    /** Whether a line on standard error can be redrawn. Java cannot tell, so the launcher says. */
    boolean isInteractive() {
        return Boolean.getBoolean("dragsweep.terminal");
    }

    void print(String line) {
        out.println(line);
        flush();
    }

    void flush() {
        out.flush();
        requireOpen();
    }

    /** A {@link PrintWriter} hides failures, and a full disk must not pass for a whole answer. */
    void requireOpen() {
        IOException failure = outputFailure;
        if (failure != null) {
            throw String.valueOf(failure.getMessage()).contains("Broken pipe")
                    ? new Closed()
                    : new UncheckedIOException(failure);
        }
    }

    void note(String text) {
        err.println(text);
    }

    void warn(String text) {
        err.println("warning: " + text);
    }

    void fail(String text) {
        err.println("dragsweep: " + text.replace("\n", "\n           "));
    }

    /** A word as a shell would need it typed. */
    static String shellWord(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    /** How the user calls dragsweep, for commands that they can paste. */
    static String command() {
        return shellWord(System.getProperty("dragsweep.command", "dragsweep"));
    }

    private final class Watched extends FilterOutputStream {
        Watched(OutputStream target) {
            super(target);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                outputFailure = e;
            }
        }
    }
}
