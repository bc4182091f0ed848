package dev.varve.internal.sql.runtime;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.ByteBuilder;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private temporary file of batches. It has no name once open, where the system allows, so a crash leaves nothing. */
final class SpillFile implements AutoCloseable {
    private final Path folder;
    private final Path path;
    private final RandomAccessFile file;
    private long length;

    SpillFile(Path folder) {
        this.folder = folder;
        try {
            path = Files.createTempFile(folder, "varve-", ".spill");
            file = new RandomAccessFile(path.toFile(), "rw");
        } catch (IOException e) {
            throw failure(e);
        }
        path.toFile().delete();
    }

    /** Returns the position written at. */
    synchronized long append(ByteBuilder bytes) {
        try {
            file.seek(length);
            file.write(bytes.array(), 0, bytes.length());
        } catch (IOException e) {
            throw failure(e);
        }
        length += bytes.length();
        return length - bytes.length();
    }

    byte[] read(long position, int count) {
        byte[] bytes = new byte[count];
        try {
            synchronized (this) {
                file.seek(position);
                file.readFully(bytes);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes;
    }

    private VarveException failure(IOException cause) {
        return new VarveException(
                "SPILL_FAILED",
                "The statement outgrew its memory and could not use " + folder + ": " + cause.getMessage()
                        + ". Free some space there, or SET " + Settings.SPILL_FOLDER + " to another folder.",
                cause);
    }

    @Override
    public void close() throws IOException {
        file.close();
        Files.deleteIfExists(path);
    }
}
