package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.variant.Bytes;
import java.util.Arrays;

/**
 * The hybrid of runs and bit packing that holds levels, dictionary ids and booleans.
 *
 * <pre>
 * run:    varint(count * 2), the value in as few whole bytes as its width needs
 * packed: varint(groups * 2 + 1), groups of eight values, least significant bit first
 * </pre>
 */
final class RunLengthDecoder {
    private RunLengthDecoder() {}

    /** Decodes values below {@code bound}. */
    static void decodeInts(PageInput in, int width, int bound, int[] target, int count) {
        check(width <= Integer.SIZE, "a page has a bad bit width");
        int outOfRange = 0;
        int done = 0;
        while (done < count) {
            long header = in.readVarint();
            int length = runLength(header, count - done);
            if ((header & 1) == 0) {
                int value = runValue(in, width);
                outOfRange |= value | (bound - 1 - value);
                Arrays.fill(target, done, done + length, value);
            } else {
                outOfRange |= unpack(in.bytes, packedStart(in, length, width), width, bound, target, done, length);
            }
            done += length;
        }
        check(outOfRange >= 0, "a page refers to a value that its dictionary lacks");
    }

    /** Returns a negative number if any value is out of range. */
    private static int unpack(byte[] bytes, int start, int width, int bound, int[] target, int offset, int count) {
        long mask = (1L << width) - 1;
        long bit = (long) start * Byte.SIZE;
        int outOfRange = 0;
        for (int i = offset; i < offset + count; i++, bit += width) {
            int value = (int) (Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7) & mask);
            outOfRange |= value | (bound - 1 - value);
            target[i] = value;
        }
        return outOfRange;
    }

    /** Decodes levels into an array with room for seven more, and returns how many equal the maximum. */
    static int decodeLevels(PageInput in, int maximum, byte[] target, int count) {
        int width = widthOf(maximum);
        int matches = 0;
        int done = 0;
        while (done < count) {
            long header = in.readVarint();
            int length = runLength(header, count - done);
            if ((header & 1) == 0) {
                int level = runValue(in, width);
                check(level <= maximum, "a page has a level beyond its column's");
                Arrays.fill(target, done, done + length, (byte) level);
                matches += level == maximum ? length : 0;
            } else {
                unpackLevels(in.bytes, packedStart(in, length, width), width, target, done, length);
                matches += countMaximum(target, done, done + length, maximum);
            }
            done += length;
        }
        return matches;
    }

    private static void unpackLevels(byte[] bytes, int start, int width, byte[] target, int offset, int count) {
        int mask = (1 << width) - 1;
        for (int i = offset; i < offset + count; i += 8, start += width) {
            long group = Bytes.getLong(bytes, start);
            for (int j = 0; j < 8; j++, group >>>= width) {
                target[i + j] = (byte) (group & mask);
            }
        }
    }

    /** The deprecated encoding of levels: no runs, and the most significant bit first. */
    static int decodeBitPackedLevels(PageInput in, int maximum, byte[] target, int count) {
        int width = widthOf(maximum);
        long bit = (long) in.take(((long) count * width + 7) / 8) * Byte.SIZE;
        for (int i = 0; i < count; i++, bit += width) {
            long word = Long.reverseBytes(Bytes.getLong(in.bytes, (int) (bit >>> 3)));
            target[i] = (byte) (word << (bit & 7) >>> (Long.SIZE - width));
        }
        return countMaximum(target, 0, count, maximum);
    }

    static int countMaximum(byte[] levels, int from, int to, int maximum) {
        int matches = 0;
        int beyond = 0;
        for (int i = from; i < to; i++) {
            int gap = maximum - levels[i];
            beyond |= gap;
            matches += (gap - 1) >>> 31;
        }
        check(beyond >= 0, "a page has a level beyond its column's");
        return matches;
    }

    static int widthOf(int maximum) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(maximum);
    }

    private static int runLength(long header, int wanted) {
        long count = Math.min(header >>> 1, Integer.MAX_VALUE);
        return (int) Math.min((header & 1) == 0 ? count : count * 8, wanted);
    }

    private static int runValue(PageInput in, int width) {
        int bytes = (width + 7) / 8;
        return (int) (Bytes.getLong(in.bytes, in.take(bytes)) & ((1L << (bytes * 8)) - 1));
    }

    /** Takes only the bytes that the values need, since writers may cut the padding off the last group. */
    private static int packedStart(PageInput in, int count, int width) {
        return in.take(((long) count * width + 7) / 8);
    }
}
