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
        int i = offset;
        // Four narrow values lie in one word, which starts at a whole or half byte.
        for (int last = width <= Short.SIZE ? offset + count - 4 : -1; i <= last; i += 4, bit += 4L * width) {
            long word = Bytes.getLong(bytes, (int) (bit >>> 3)) >>> (bit & 7);
            int first = (int) (word & mask);
            int second = (int) (word >>> width & mask);
            int third = (int) (word >>> (2 * width) & mask);
            int fourth = (int) (word >>> (3 * width) & mask);
            outOfRange |= (bound - 1 - first) | (bound - 1 - second) | (bound - 1 - third) | (bound - 1 - fourth);
            target[i] = first;
            target[i + 1] = second;
            target[i + 2] = third;
            target[i + 3] = fourth;
        }
        for (; i < offset + count; i++, bit += width) {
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
        long fours = (1L << (4 * width)) - 1;
        long pairs = ((1L << (2 * width)) - 1) * 0x0000000100000001L;
        long singles = ((1L << width) - 1) * 0x0001000100010001L;
        for (int i = offset; i < offset + count; i += 8, start += width) {
            // Opens the gaps between fours, then pairs, then neighbours.
            long word = Bytes.getLong(bytes, start);
            word = (word & fours) | (word >>> (4 * width) & fours) << 32;
            word = (word & pairs) | (word >>> (2 * width) & pairs) << 16;
            Bytes.putLong(target, i, (word & singles) | (word >>> width & singles) << 8);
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

    /** Takes eight levels a step, from an array with room for that. A level is below 128. */
    static int countMaximum(byte[] levels, int from, int to, int maximum) {
        long bias = (0x80 - maximum) * Bytes.ONES;
        int matches = 0;
        long beyond = 0;
        for (int i = from; i < to; i += Long.BYTES) {
            long counted = Bytes.HIGH_BITS >>> (Byte.SIZE * Math.max(0, i + Long.BYTES - to));
            long word = Bytes.getLong(levels, i);
            matches += Long.bitCount((word + bias) & counted);
            beyond |= (word + bias - Bytes.ONES) & counted;
        }
        check(beyond == 0, "a page has a level beyond its column's");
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
