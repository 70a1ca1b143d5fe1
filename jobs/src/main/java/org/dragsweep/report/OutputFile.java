package org.dragsweep.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.dragsweep.model.Refusal;

/** Where a picture goes. It is checked before the work starts, and its extension keeps it from replacing a sweep or a part. */
public final class OutputFile {
    private final Path path;

    public OutputFile(Path path, String extension) {
        this.path = path;
        if (!path.toString().toLowerCase(Locale.ROOT).endsWith(extension) || Files.isDirectory(path)) {
            throw new Refusal("-o must name a file that ends in " + extension + ", and " + path + " is not one");
        }
        Path folder = path.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(folder)) {
            throw new Refusal("there is no folder " + folder + "; make it, or choose another file with -o");
        }
        if (!Files.isWritable(Files.exists(path) ? path : folder)) {
            throw new Refusal(path + " cannot be written; choose another file with -o");
        }
    }

    public void write(byte[] bytes) throws IOException {
        Files.write(path, bytes);
    }
}
