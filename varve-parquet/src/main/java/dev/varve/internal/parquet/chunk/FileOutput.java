package dev.varve.internal.parquet.chunk;

import dev.varve.internal.variant.ByteBuilder;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** A file being written: it counts bytes, gathers small writes, and holds the page indexes until the end. */
final class FileOutput {
    private static final int BUFFER_BYTES = 1 << 18;

    final ByteBuilder columnIndexes = new ByteBuilder();
    final ByteBuilder offsetIndexes = new ByteBuilder();

    private final OutputStream out;
    private long position;

    FileOutput(OutputStream out) {
        this.out = new BufferedOutputStream(out, BUFFER_BYTES);
    }

    long position() {
        return position;
    }

    void write(ByteBuilder bytes) throws IOException {
        write(bytes.array(), 0, bytes.length());
    }

    /** Writes in pieces, because a channel copies each write through a native buffer of the same size. */
    void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; done += BUFFER_BYTES) {
            out.write(bytes, offset + done, Math.min(BUFFER_BYTES, length - done));
        }
        position += length;
    }

    void flush() throws IOException {
        out.flush();
    }
}
