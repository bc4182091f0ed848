package dev.varve.internal.variant;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Little-endian access to byte arrays, and word-at-a-time operations on slices of them. */
@Inline
public final class Bytes {
    /** A word with 0x01 in every byte. */
    public static final long ONES = 0x0101010101010101L;
    /** A word with 0x80 in every byte. */
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    /** Differs between processes, so that no input can be prepared to collide. */
    private static final long SEED = System.nanoTime() * MULTIPLIER;

    private Bytes() {}

    public static long getLong(byte[] bytes, int offset) {
        return (long) LONGS.get(bytes, offset);
    }

    public static int getInt(byte[] bytes, int offset) {
        return (int) INTS.get(bytes, offset);
    }

    public static void putLong(byte[] bytes, int offset, long value) {
        LONGS.set(bytes, offset, value);
    }

    public static void putInt(byte[] bytes, int offset, int value) {
        INTS.set(bytes, offset, value);
    }

    /** Reads an unsigned integer of one to four bytes. One of four bytes may come out negative. */
    public static int getUnsigned(byte[] bytes, int offset, int width) {
        int low = bytes[offset] & 0xFF;
        if (width == 1) {
            return low;
        }
        low |= (bytes[offset + 1] & 0xFF) << 8;
        if (width == 2) {
            return low;
        }
        low |= (bytes[offset + 2] & 0xFF) << 16;
        return width == 3 ? low : low | bytes[offset + 3] << 24;
    }

    /** The first eight bytes of a slice as a little-endian word, padded with zeros. */
    public static long firstWord(byte[] bytes, int offset, int length) {
        if (offset <= bytes.length - Long.BYTES) {
            long word = getLong(bytes, offset);
            return length >= Long.BYTES ? word : word & ((1L << (length << 3)) - 1);
        }
        long word = 0;
        for (int i = length - 1; i >= 0; i--) {
            word = word << 8 | (bytes[offset + i] & 0xFF);
        }
        return word;
    }

    /** The high bit of each zero byte of the word, and no other bit. */
    public static long zeroBytes(long word) {
        return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
    }

    public static boolean equal(byte[] left, int leftOffset, byte[] right, int rightOffset, int length) {
        if (length <= Long.BYTES) {
            return firstWord(left, leftOffset, length) == firstWord(right, rightOffset, length);
        }
        if (length > 4 * Long.BYTES) {
            return Arrays.equals(left, leftOffset, leftOffset + length, right, rightOffset, rightOffset + length);
        }
        // Four words, which overlap if need be, cover the rest without a loop to mispredict.
        int last = length - Long.BYTES;
        int second = Math.min(Long.BYTES, last);
        int third = Math.min(2 * Long.BYTES, last);
        return ((getLong(left, leftOffset) ^ getLong(right, rightOffset))
                        | (getLong(left, leftOffset + second) ^ getLong(right, rightOffset + second))
                        | (getLong(left, leftOffset + third) ^ getLong(right, rightOffset + third))
                        | (getLong(left, leftOffset + last) ^ getLong(right, rightOffset + last)))
                == 0;
    }

    /** Compares as unsigned bytes, which for UTF-8 is the order of code points. */
    public static int compare(
            byte[] left, int leftOffset, int leftLength, byte[] right, int rightOffset, int rightLength) {
        int shared = Math.min(leftLength, rightLength);
        int at = 0;
        for (; at < shared - Long.BYTES; at += Long.BYTES) {
            if (getLong(left, leftOffset + at) != getLong(right, rightOffset + at)) {
                break;
            }
        }
        long leftWord = Long.reverseBytes(firstWord(left, leftOffset + at, shared - at));
        long rightWord = Long.reverseBytes(firstWord(right, rightOffset + at, shared - at));
        return leftWord == rightWord ? leftLength - rightLength : Long.compareUnsigned(leftWord, rightWord);
    }

    /** How many of their first {@code limit} bytes two slices of one array share. */
    public static int commonPrefix(byte[] bytes, int left, int right, int limit) {
        int wordsEnd = Math.min(limit, bytes.length - Math.max(left, right) - Long.BYTES + 1);
        int length = 0;
        for (; length < wordsEnd; length += Long.BYTES) {
            long difference = getLong(bytes, left + length) ^ getLong(bytes, right + length);
            if (difference != 0) {
                return Math.min(limit, length + (Long.numberOfTrailingZeros(difference) >>> 3));
            }
        }
        while (length < limit && bytes[left + length] == bytes[right + length]) {
            length++;
        }
        return Math.min(limit, length);
    }

    /** A hash for tables in memory; it is not the same from one process to the next. */
    public static int hash(byte[] bytes, int offset, int length) {
        long hash = SEED + length;
        if (length <= Long.BYTES) {
            return (int) mix(hash ^ firstWord(bytes, offset, length));
        }
        // Sixteen bytes a step. The last step overlaps the one before, so no loop runs over a tail.
        int end = offset + length;
        for (int at = offset; at < end - 2 * Long.BYTES; at += 2 * Long.BYTES) {
            hash = fold(getLong(bytes, at) ^ SEED, getLong(bytes, at + Long.BYTES) ^ hash);
        }
        long first = getLong(bytes, Math.max(offset, end - 2 * Long.BYTES));
        return (int) mix(fold(first ^ SEED, getLong(bytes, end - Long.BYTES) ^ hash));
    }

    public static int hash(long value) {
        return (int) mix(SEED ^ value);
    }

    private static long mix(long value) {
        return fold(value, MULTIPLIER);
    }

    private static long fold(long left, long right) {
        return (left * right) ^ Math.multiplyHigh(left, right);
    }
}
