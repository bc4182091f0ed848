package dev.varve.internal.parquet.encode;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import java.util.Arrays;

/** The hybrid of runs and bit-packed groups of eight that Parquet uses for levels and dictionary ids. */
public final class RunLengthEncoder {
    /** Shorter runs compress better, and decode faster, as part of a packed stretch. */
    private static final int MIN_RUN = 32;

    private static final int GROUP = 8;

    private RunLengthEncoder() {}

    /**
     * Appends levels without padding, so that the results of several calls can be joined into one page.
     *
     * @param levels has at least {@code count + 8} elements
     */
    public static void encodeLevels(ByteBuilder out, byte[] levels, int count, int width) {
        int position = 0;
        while (position < count) {
            int runEnd = runEnd(levels, position, count);
            boolean beforeLongRun = runEnd < count && isLongRun(levels, runEnd, count);
            if (runEnd - position >= MIN_RUN || beforeLongRun || count - position < GROUP) {
                appendRun(out, runEnd - position, levels[position] & 0xFF, width);
                position = runEnd;
            } else {
                position = packLevels(out, levels, position, count, width);
            }
        }
    }

    private static int runEnd(byte[] levels, int from, int count) {
        int length = Arrays.mismatch(levels, from, count - 1, levels, from + 1, count);
        return length < 0 ? count : from + length + 1;
    }

    private static boolean isLongRun(byte[] levels, int from, int count) {
        if (count - from < MIN_RUN) {
            return false;
        }
        long word = (levels[from] & 0xFF) * Bytes.ONES;
        long differences = (Bytes.getLong(levels, from) ^ word)
                | (Bytes.getLong(levels, from + 8) ^ word)
                | (Bytes.getLong(levels, from + 16) ^ word)
                | (Bytes.getLong(levels, from + 24) ^ word);
        return differences == 0;
    }

    private static int packLevels(ByteBuilder out, byte[] levels, int from, int count, int width) {
        int to = from + GROUP;
        while (count - to >= GROUP && !isLongRun(levels, to, count)) {
            to += GROUP;
        }
        Packing.appendVarint(out, ((to - from) / GROUP) << 1 | 1);
        for (int i = from; i < to; i += GROUP) {
            // Closes the gaps between neighbouring bytes, then pairs, then fours.
            long word = Bytes.getLong(levels, i);
            word = (word & 0x00FF00FF00FF00FFL) | (word & 0xFF00FF00FF00FF00L) >>> (8 - width);
            word = (word & 0x0000FFFF0000FFFFL) | (word & 0xFFFF0000FFFF0000L) >>> (16 - 2 * width);
            word = (word & 0x00000000FFFFFFFFL) | (word & 0xFFFFFFFF00000000L) >>> (32 - 4 * width);
            out.appendLowBytes(word, width);
        }
        return to;
    }

    /**
     * Appends all the dictionary ids of a page.
     *
     * @param ids has room for {@code count + 8} elements
     */
    public static void encodeIds(ByteBuilder out, long[] ids, int count, int width) {
        int packedFrom = 0;
        int position = 0;
        while (position < count) {
            int end = position + 1;
            while (end < count && ids[end] == ids[position]) {
                end++;
            }
            if (end - position >= MIN_RUN) {
                packIds(out, ids, packedFrom, position, width);
                appendRun(out, end - position, ids[position], width);
                packedFrom = end;
                position = end;
            } else {
                position += MIN_RUN;
            }
        }
        Arrays.fill(ids, count, count + GROUP, 0);
        packIds(out, ids, packedFrom, count, width);
    }

    private static void packIds(ByteBuilder out, long[] ids, int from, int to, int width) {
        int groups = (to - from + GROUP - 1) / GROUP;
        if (groups > 0) {
            Packing.appendVarint(out, (long) groups << 1 | 1);
            Packing.pack(out, ids, from, from + groups * GROUP, width);
        }
    }

    private static void appendRun(ByteBuilder out, int length, long value, int width) {
        Packing.appendVarint(out, (long) length << 1);
        out.appendLowBytes(value, (width + 7) >>> 3);
    }
}
