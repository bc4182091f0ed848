package dev.varve.internal.parquet.encode;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;

/** Variable-length integers and bit packing, least significant bits first. */
public final class Packing {
    private Packing() {}

    public static int bitWidth(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    static void appendVarint(ByteBuilder out, long unsigned) {
        byte[] bytes = out.reserve(10);
        int position = out.length();
        long rest = unsigned;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[position++] = (byte) (rest | 0x80);
        }
        bytes[position] = (byte) rest;
        out.setLength(position + 1);
    }

    static void appendZigZag(ByteBuilder out, long value) {
        appendVarint(out, value << 1 ^ value >> 63);
    }

    /** Appends values that each fit in {@code width} bits, and pads the last byte with zeros. */
    public static void pack(ByteBuilder out, long[] values, int from, int to, int width) {
        int length = (int) (((long) (to - from) * width + 7) >>> 3);
        byte[] bytes = out.reserve(length + Long.BYTES);
        int position = out.length();
        long word = 0;
        int used = 0;
        for (int i = from; i < to; i++) {
            long value = values[i];
            word |= value << used;
            used += width;
            if (used >= Long.SIZE) {
                Bytes.putLong(bytes, position, word);
                position += Long.BYTES;
                used -= Long.SIZE;
                // Two shifts, since one of 64 bits would do nothing.
                word = value >>> 1 >>> (width - used - 1);
            }
        }
        Bytes.putLong(bytes, position, word);
        out.setLength(out.length() + length);
    }
}
