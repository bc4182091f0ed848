package dev.varve.internal.spark.cluster;

import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import java.io.FileNotFoundException;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** {@link Storage} on Hadoop's file systems. Its writes rely on HDFS, whose rename is atomic and never overwrites. */
final class HadoopStorage implements Storage {
    private record OpenFile(String path, FSDataInputStream stream) {}

    private final FileSystem files;

    /** Opening asks the name node, and a task reads one file many times over. The driver keeps nothing open. */
    private final boolean keepsOpen = TaskContext.get() != null;

    private final AtomicReference<@Nullable OpenFile> idle = new AtomicReference<>();

    HadoopStorage(FileSystem files) {
        this.files = files;
    }

    @Override
    public @Nullable FileInfo stat(String path) throws IOException {
        try {
            FileStatus status = files.getFileStatus(new Path(path));
            return new FileInfo(
                    path,
                    status.getLen(),
                    status.getModificationTime() * 1_000_000,
                    status.isDirectory(),
                    status.isSymlink());
        } catch (FileNotFoundException _) {
            return null;
        }
    }

    @Override
    public List<String> list(String folder) throws IOException {
        try {
            return Stream.of(files.listStatus(new Path(folder)))
                    .map(status -> status.getPath().getName())
                    .toList();
        } catch (FileNotFoundException _) {
            return List.of();
        }
    }

    @Override
    public void read(String path, long position, byte[] target, int offset, int length) throws IOException {
        OpenFile file = idle.getAndSet(null);
        try {
            if (file == null || !file.path.equals(path)) {
                close(file);
                file = new OpenFile(path, files.open(new Path(path)));
            }
            file.stream.readFully(position, target, offset, length);
            file = keepsOpen ? idle.getAndSet(file) : file;
        } catch (FileNotFoundException _) {
            throw new NoSuchFileException(path);
        } finally {
            close(file);
        }
    }

    void closeIdleFile() {
        close(idle.getAndSet(null));
    }

    private static void close(@Nullable OpenFile file) {
        if (file != null) {
            org.apache.hadoop.io.IOUtils.closeStream(file.stream);
        }
    }

    @Override
    public OutputStream create(String path) throws IOException {
        FSDataOutputStream file = files.create(new Path(path), false);
        return new FilterOutputStream(file) {
            private boolean closed;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                file.write(bytes, offset, length);
            }

            @Override
            public void close() throws IOException {
                if (!closed) {
                    closed = true;
                    try (file) {
                        file.hsync();
                    }
                }
            }
        };
    }

    @Override
    public void createFolder(String path) throws IOException {
        files.mkdirs(new Path(path));
    }

    @Override
    public void syncFolder(String path) {
        // The name node journals each change before it answers.
    }

    @Override
    public boolean publish(String source, String target) throws IOException {
        if (files.rename(new Path(source), new Path(target))) {
            return true;
        }
        if (stat(target) == null || stat(source) == null) {
            throw new IOException("it could not be renamed from " + source);
        }
        return false;
    }

    @Override
    public void replace(String source, String target) throws IOException {
        FileContext.getFileContext(files.getUri(), files.getConf())
                .rename(new Path(source), new Path(target), Options.Rename.OVERWRITE);
    }

    @Override
    public void delete(String path) throws IOException {
        files.delete(new Path(path), false);
    }
}
