package dev.varve.internal.parquet.chunk;

import dev.varve.internal.variant.Bytes;

/** Finds the least and greatest of some slices of one array. */
final class SliceBounds {
    private final byte[] data;
    private final int signBit;
    private int minStart = -1;
    private int minLength;
    private int maxStart;
    private int maxLength;

    /** With {@code signed}, the slices are big-endian integers of one width. */
    SliceBounds(byte[] data, boolean signed) {
        this.data = data;
        this.signBit = signed ? 0x80 : 0;
    }

    void add(int start, int length) {
        boolean first = minStart < 0;
        if (first || precedes(maxStart, maxLength, start, length)) {
            maxStart = start;
            maxLength = length;
        }
        if (first || precedes(start, length, minStart, minLength)) {
            minStart = start;
            minLength = length;
        }
    }

    private boolean precedes(int left, int leftLength, int right, int rightLength) {
        int shorter = Math.min(leftLength, rightLength);
        int common = Bytes.commonPrefix(data, left, right, shorter);
        if (common == shorter) {
            return leftLength < rightLength;
        }
        int flip = signBit != 0 && common == 0 ? signBit : 0;
        return ((data[left + common] & 0xFF) ^ flip) < ((data[right + common] & 0xFF) ^ flip);
    }

    Bounds result() {
        return Bounds.ofSlices(data, minStart, minLength, maxStart, maxLength);
    }
}
