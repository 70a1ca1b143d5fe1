package org.dragsweep.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import org.dragsweep.engine.EngineException;

/** Puts a failure of the machine, the storage or an engine into one line. */
final class Failures {
    private Failures() {}

    static boolean isExpected(Throwable failure) {
        return failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof EngineException
                || failure instanceof SQLException
                || failure.getClass().getName().startsWith("org.apache.spark.");
    }

    /** Spark wraps a task's failure in pages of its own, so the innermost cause is the one to show. */
    static String explain(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof EngineException)) {
            cause = cause.getCause();
        }
        String message = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        boolean speaks = cause instanceof EngineException
                || cause instanceof SQLException
                || cause.getClass() == IOException.class;
        return speaks ? message : cause.getClass().getSimpleName() + ": " + message;
    }
}
