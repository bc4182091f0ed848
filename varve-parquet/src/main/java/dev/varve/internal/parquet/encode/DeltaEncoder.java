package dev.varve.internal.parquet.encode;

import dev.varve.internal.variant.ByteBuilder;
import java.util.Arrays;

/** DELTA_BINARY_PACKED: differences between neighbours, packed at the width that each group of them needs. */
public final class DeltaEncoder {
    private static final int BLOCK = 256;
    private static final int MINIBLOCKS = 4;
    /** How many values share a width. */
    public static final int MINIBLOCK = BLOCK / MINIBLOCKS;

    private final long[] deltas = new long[BLOCK];

    /** With {@code narrow}, the values are of 32 bits and their differences wrap at that width. */
    public void encode(ByteBuilder out, long[] values, int count, boolean narrow) {
        Packing.appendVarint(out, BLOCK);
        Packing.appendVarint(out, MINIBLOCKS);
        Packing.appendVarint(out, count);
        Packing.appendZigZag(out, count == 0 ? 0 : values[0]);
        for (int from = 1; from < count; from += BLOCK) {
            encodeBlock(out, values, from, Math.min(BLOCK, count - from), narrow ? Integer.SIZE : 0);
        }
    }

    private void encodeBlock(ByteBuilder out, long[] values, int from, int count, int unusedBits) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            long delta = (values[from + i] - values[from + i - 1]) << unusedBits >> unusedBits;
            deltas[i] = delta;
            least = Math.min(least, delta);
        }
        Arrays.fill(deltas, count, BLOCK, least);
        Packing.appendZigZag(out, least);
        int widths = out.length();
        out.appendInt(0);
        for (int first = 0; first < count; first += MINIBLOCK) {
            int width = subtract(least, first);
            out.array()[widths + first / MINIBLOCK] = (byte) width;
            if (width > 0) {
                Packing.pack(out, deltas, first, first + MINIBLOCK, width);
            }
        }
    }

    /** Makes a miniblock's deltas relative to the least, and returns the width that they then need. */
    private int subtract(long least, int first) {
        long bits = 0;
        for (int i = first; i < first + MINIBLOCK; i++) {
            deltas[i] -= least;
            bits |= deltas[i];
        }
        return Packing.bitWidth(bits);
    }
}
