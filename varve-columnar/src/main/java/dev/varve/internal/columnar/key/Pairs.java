package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.variant.Bytes;

/** Numbers pairs of codes, through a plain array while both kinds of code are few. */
final class Pairs {
    private static final int MOST_DIRECT_BITS = 16;

    /** A larger array is repaid only once pairs are seen to repeat. */
    private static final int MOST_UNPROVEN_BITS = 12;

    final LongInterner interner;
    private int[] direct = Rows.NONE;
    private int shift;
    private long rowCount;
    private long[] both = new long[0];

    Pairs(int expectedSize) {
        interner = new LongInterner(expectedSize);
    }

    /** Replaces each left code by the code of its pair. */
    void combine(int size, int[] left, int leftCount, int[] right, int rightCount) {
        int rightBits = Integer.SIZE - Integer.numberOfLeadingZeros(rightCount);
        int bits = rightBits + Integer.SIZE - Integer.numberOfLeadingZeros(leftCount);
        boolean repeats = 2L * interner.size() < rowCount;
        rowCount += size;
        if (bits > (repeats ? MOST_DIRECT_BITS : MOST_UNPROVEN_BITS)) {
            both = both.length < size ? new long[left.length] : both;
            for (int row = 0; row < size; row++) {
                both[row] = (long) left[row] << 32 | right[row];
            }
            interner.intern(new LongVector(size, both, null), left);
            return;
        }
        if (direct.length != 1 << bits || shift != rightBits) {
            direct = new int[1 << bits];
            shift = rightBits;
        }
        int[] known = direct;
        for (int row = 0; row < size; row++) {
            int slot = left[row] << rightBits | right[row];
            if (known[slot] == 0) {
                long pair = (long) left[row] << 32 | right[row];
                known[slot] = 1 + interner.code(pair, Bytes.hash(pair), true);
            }
            left[row] = known[slot] - 1;
        }
    }
}
