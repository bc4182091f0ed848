package dev.varve.internal.parquet.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file system. Paths are absolute, with {@code /} between their parts. Implementations are thread-safe, and report a
 * missing file with {@link java.nio.file.NoSuchFileException}.
 */
public interface Storage {
    /** The file systems that this machine mounts. */
    @SuppressWarnings("ClassInitializationDeadlock") // Nothing else touches LocalStorage, so it never starts first.
    Storage LOCAL = new LocalStorage();

    /** Describes a file or folder, or returns null if there is none. */
    @Nullable
    FileInfo stat(String path) throws IOException;

    /** The path without links in it, which is the same for all the ways to reach an existing file. */
    default String resolveLinks(String path) throws IOException {
        return path;
    }

    /** The names in a folder, in no order; none if the folder is missing. */
    List<String> list(String folder) throws IOException;

    /**
     * Reads exactly {@code length} bytes. Callers hold no handle, because a lazy column may be read long after its scan
     * has moved on; a store on which opening is dear keeps handles of its own.
     */
    void read(String path, long position, byte[] target, int offset, int length) throws IOException;

    /** Creates a file that must not exist yet. Closing the stream makes its content durable, but not its name. */
    OutputStream create(String path) throws IOException;

    /** Creates a folder and its missing parents, durably. */
    void createFolder(String path) throws IOException;

    /** Makes the names in a folder durable. */
    void syncFolder(String path) throws IOException;

    /**
     * Gives a finished file a name that nothing else has, atomically: of several callers exactly one succeeds. The
     * source may remain, for the caller to delete.
     *
     * @return false if the target exists
     */
    boolean publish(String source, String target) throws IOException;

    /** Renames a file atomically, over the target if that exists. */
    void replace(String source, String target) throws IOException;

    /** Deletes a file or an empty folder, if it exists. */
    void delete(String path) throws IOException;

    /** Deletes something that no table refers to, so that leaving it behind is no failure. */
    default void discard(String path) {
        try {
            delete(path);
        } catch (IOException _) {
            // It only wastes space.
        }
    }

    default byte[] readAll(FileInfo file) throws IOException {
        if (file.size() >= Integer.MAX_VALUE - Long.BYTES) {
            throw new IOException("it is larger than 2 GiB");
        }
        byte[] bytes = new byte[(int) file.size()];
        read(file.path(), 0, bytes, 0, bytes.length);
        return bytes;
    }

    /** Describes a file that must exist. */
    default FileInfo describe(String path) {
        try {
            FileInfo file = stat(path);
            if (file == null) {
                throw new NoSuchFileException(path);
            }
            return file;
        } catch (IOException e) {
            throw StorageErrors.cannotRead(path, e);
        }
    }
}
