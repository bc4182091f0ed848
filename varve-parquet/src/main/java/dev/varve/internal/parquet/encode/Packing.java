package dev.varve.internal.parquet.encode;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;

/** Variable-length integers and bit packing, least significant bits first. */
public final class Packing {
    private static final int VARINT_WORD_BITS = 56;

    private Packing() {}

    public static int bitWidth(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    static void appendVarint(ByteBuilder out, long unsigned) {
        long rest = unsigned;
        if (rest >>> VARINT_WORD_BITS != 0) {
            out.appendLong(spread(rest) | Bytes.HIGH_BITS);
            rest >>>= VARINT_WORD_BITS;
        }
        int length = (bitWidth(rest | 1) + 6) / 7;
        out.appendLowBytes(spread(rest) | (Bytes.HIGH_BITS & ((1L << (8 * length - 8)) - 1)), length);
    }

    /** The low 56 bits, seven to a byte. A loop would be inlined, and optimised at length, at every field of a footer. */
    private static long spread(long value) {
        long word = (value & 0x000000000FFFFFFFL) | (value & 0x00FFFFFFF0000000L) << 4;
        word = (word & 0x00003FFF00003FFFL) | (word & 0x0FFFC0000FFFC000L) << 2;
        return (word & 0x007F007F007F007FL) | (word & 0x3F803F803F803F80L) << 1;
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
