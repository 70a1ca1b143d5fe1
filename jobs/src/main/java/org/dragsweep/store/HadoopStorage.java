package org.dragsweep.store;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder on HDFS, S3 or any other Hadoop file system. */
final class HadoopStorage implements Storage {
    private static final int PUBLISH_TRIES = 5;

    private final FileSystem files;
    private final Path root;

    private HadoopStorage(FileSystem files, Path root) {
        this.files = files;
        this.root = files.makeQualified(root);
    }

    static Storage open(String location, Map<String, String> settings) throws IOException {
        Configuration configuration = new Configuration();
        settings.forEach(configuration::set);
        Path root = new Path(location);
        try {
            return new HadoopStorage(root.getFileSystem(configuration), root);
        } catch (RuntimeException | NoClassDefFoundError e) {
            throw new IOException(
                    "cannot open " + location + "; is its Hadoop connector on the class path? " + e.getMessage(), e);
        }
    }

    private Path resolve(String path) {
        return path.isEmpty() ? root : new Path(root, path);
    }

    @Override
    public String location() {
        return root.toString();
    }

    @Override
    public InputStream read(String path) throws IOException {
        return files.open(resolve(path));
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return files.create(resolve(path), true);
    }

    /**
     * Hadoop's rename will not replace a file. On an object store it is a copy and a delete, but the copy appears whole
     * or not at all, which is all that the commit needs.
     */
    @Override
    public void publish(String finished, String path) throws IOException {
        Path source = resolve(finished);
        Path target = resolve(path);
        files.mkdirs(target.getParent());
        for (int tries = 0; tries < PUBLISH_TRIES && !rename(source, target); tries++) {
            // A twin of this task may have committed the same bytes, and they must not vanish even for a moment.
            if (files.exists(target) && Arrays.equals(digest(finished), digest(path))) {
                files.delete(source, false);
                return;
            }
            if (!files.exists(source) || tries == PUBLISH_TRIES - 1) {
                throw new IOException("cannot rename " + source + " to " + target);
            }
            files.delete(target, false);
        }
    }

    private boolean rename(Path source, Path target) throws IOException {
        try {
            return files.rename(source, target);
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    private long[] digest(String path) throws IOException {
        try (InputStream in = read(path)) {
            return Part.measure(in);
        }
    }

    @Override
    public SortedMap<String, Long> list(String folder) throws IOException {
        SortedMap<String, Long> sizes = new TreeMap<>();
        try {
            for (FileStatus entry : files.listStatus(resolve(folder))) {
                sizes.put(entry.getPath().getName(), entry.getLen());
            }
        } catch (FileNotFoundException e) {
            return sizes;
        }
        return sizes;
    }

    @Override
    public void delete(String path) throws IOException {
        files.delete(resolve(path), false);
    }
}
