package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Inline;

/** A position in a page's bytes. The array extends {@link #PADDING} past the limit, so words load without a tail. */
final class PageInput {
    static final int PADDING = 16;

    /** Whatever a file claims, no one buffer may take more than this. */
    private static final long MAX_BYTES =
            Math.min(Integer.MAX_VALUE - 64, Runtime.getRuntime().maxMemory() / 2);

    final byte[] bytes;
    private final int limit;
    private int position;

    PageInput(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    /** A buffer with room for a length and the padding: this one if it has that, else a new and empty one. */
    static byte[] grow(byte[] buffer, long length) {
        if (length + PADDING <= buffer.length) {
            return buffer;
        }
        checkFits(length);
        // A dictionary keeps its first buffer, so only later ones leave room for longer pages.
        return new byte[(int) Math.min(MAX_BYTES, length + (buffer.length == 0 ? 0 : length / 8)) + PADDING];
    }

    static void checkFits(long bytes) {
        if (bytes > MAX_BYTES) {
            throw FormatException.unsupported("a page that needs " + (bytes >> 20) + " MiB, too much for this heap");
        }
    }

    int remaining() {
        return limit - position;
    }

    /** Steps over some bytes and returns where they start. */
    @Inline
    int take(long length) {
        check(length >= 0 && length <= limit - position, "a page ends early");
        int start = position;
        position += (int) length;
        return start;
    }

    PageInput slice(long length) {
        int start = take(length);
        return new PageInput(bytes, start, position);
    }

    int readUnsignedByte() {
        return bytes[take(1)] & 0xFF;
    }

    int readInt() {
        return Bytes.getInt(bytes, take(Integer.BYTES));
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readUnsignedByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new FormatException("a page has an overlong number");
    }

    long readZigzag() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }
}
