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

    /** Writes in pieces, because a channel copies each write through a native buffer of the same size. */
    void write(ByteBuilder bytes) throws IOException {
        for (int offset = 0; offset < bytes.length(); offset += BUFFER_BYTES) {
            out.write(bytes.array(), offset, Math.min(BUFFER_BYTES, bytes.length() - offset));
        }
        position += bytes.length();
    }

    void flush() throws IOException {
        out.flush();
    }
}
