package dev.varve.internal.parquet.chunk;

import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Inline;

/**
 * Finds the least and greatest of some slices of one array. Most are told apart from both by one word: the eight bytes
 * after the prefix that all share.
 */
final class SliceBounds {
    private final byte[] data;
    private final boolean signed;
    private int sharedLength = -1;
    private int minStart;
    private int minLength;
    private long minWord;
    private int maxStart;
    private int maxLength;
    private long maxWord;

    /** With {@code signed}, the slices are big-endian integers of one width. */
    SliceBounds(byte[] data, boolean signed) {
        this.data = data;
        this.signed = signed;
    }

    @Inline
    void add(int start, int length) {
        if (sharedLength < 0 || length < sharedLength || !Bytes.equal(data, start, data, minStart, sharedLength)) {
            share(start, length);
        }
        long word = word(start, length);
        if (word > maxWord || (word == maxWord && precedes(maxStart, maxLength, start, length))) {
            maxStart = start;
            maxLength = length;
            maxWord = word;
        } else if (word < minWord || (word == minWord && precedes(start, length, minStart, minLength))) {
            minStart = start;
            minLength = length;
            minWord = word;
        }
    }

    /** Shortens the shared prefix to what this slice has of it. */
    private void share(int start, int length) {
        if (sharedLength < 0) {
            minStart = start;
            maxStart = start;
            minLength = length;
            maxLength = length;
            sharedLength = length;
        }
        sharedLength = Bytes.commonPrefix(data, start, minStart, Math.min(length, sharedLength));
        minWord = word(minStart, minLength);
        maxWord = word(maxStart, maxLength);
    }

    /** In the slices' order when compared as signed numbers. Only an integer's first byte has a sign. */
    @Inline
    private long word(int start, int length) {
        long word = Long.reverseBytes(Bytes.firstWord(data, start + sharedLength, length - sharedLength));
        return signed && sharedLength == 0 ? word : word ^ Long.MIN_VALUE;
    }

    /** For slices with equal words, and so with equal signs. */
    private boolean precedes(int left, int leftLength, int right, int rightLength) {
        return Bytes.compare(data, left, leftLength, data, right, rightLength) < 0;
    }

    Bounds result() {
        return Bounds.ofSlices(data, minStart, minLength, maxStart, maxLength);
    }
}
