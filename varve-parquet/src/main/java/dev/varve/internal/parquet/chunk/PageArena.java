package dev.varve.internal.parquet.chunk;

import dev.varve.internal.variant.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The finished pages of all columns in the current row group, in the order they were made. Its blocks serve one row
 * group after another, so a file takes the memory of its largest row group once.
 */
final class PageArena {
    private static final int BLOCK_BYTES = 1 << 17;

    private final List<byte[]> blocks = new ArrayList<>();
    private long length;

    long length() {
        return length;
    }

    void append(ByteBuilder bytes) {
        for (int done = 0, count; done < bytes.length(); done += count, length += count) {
            if (length / BLOCK_BYTES == blocks.size()) {
                blocks.add(new byte[BLOCK_BYTES]);
            }
            int offset = (int) (length % BLOCK_BYTES);
            count = Math.min(bytes.length() - done, BLOCK_BYTES - offset);
            System.arraycopy(bytes.array(), done, blocks.get((int) (length / BLOCK_BYTES)), offset, count);
        }
    }

    void copyTo(FileOutput out, long from, long to) throws IOException {
        for (long at = from; at < to; ) {
            int offset = (int) (at % BLOCK_BYTES);
            int count = (int) Math.min(to - at, BLOCK_BYTES - offset);
            out.write(blocks.get((int) (at / BLOCK_BYTES)), offset, count);
            at += count;
        }
    }

    void clear() {
        length = 0;
    }
}
