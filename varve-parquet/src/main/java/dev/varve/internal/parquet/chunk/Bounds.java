package dev.varve.internal.parquet.chunk;

import dev.varve.internal.variant.Utf8;
import java.util.Arrays;

/**
 * A lower and an upper bound of some values, in their plain encoding.
 *
 * @param exact whether both are values that occur
 */
record Bounds(byte[] min, byte[] max, boolean exact) {
    /** Of no values at all. */
    static final Bounds EMPTY = new Bounds(new byte[0], new byte[0], true);
    /** Of values that include NaN, or a long string that cannot be rounded up. */
    static final Bounds UNKNOWN = new Bounds(new byte[0], new byte[0], false);
    /** Of encoded variants, whose order means nothing. They let a page index, with its null counts, be written. */
    static final Bounds ANY_VARIANT = new Bounds(new byte[0], new byte[] {-1}, false);

    /** Of variant nulls alone, which cast to NULL and so do not stop a reader from skipping by the typed column. */
    static final Bounds VARIANT_NULL = new Bounds(new byte[1], new byte[1], true);

    private static final int MAX_BYTES = 48;

    /** Bounds of byte strings, shortened so that UTF-8 stays valid. */
    static Bounds ofSlices(byte[] data, int minStart, int minLength, int maxStart, int maxLength) {
        int kept = Math.min(minLength, MAX_BYTES);
        while (kept > 0 && kept < minLength && Utf8.isContinuation(data[minStart + kept])) {
            kept--;
        }
        byte[] min = Arrays.copyOfRange(data, minStart, minStart + kept);
        for (int end = maxLength > MAX_BYTES ? maxStart + MAX_BYTES : maxStart; end > maxStart; end--) {
            int last = data[end - 1] & 0xFF;
            if (!Utf8.isContinuation(data[end]) && last != 0x7F && last != 0xBF && last != 0xFF) {
                byte[] max = Arrays.copyOfRange(data, maxStart, end);
                max[max.length - 1]++;
                return new Bounds(min, max, false);
            }
        }
        return maxLength > MAX_BYTES
                ? UNKNOWN
                : new Bounds(min, Arrays.copyOfRange(data, maxStart, maxStart + maxLength), kept == minLength);
    }

    @SuppressWarnings("ReferenceEquality") // The constants are told apart from equal bounds by identity.
    boolean is(Bounds constant) {
        return this == constant;
    }

    boolean isKnown() {
        return !is(EMPTY) && !is(UNKNOWN) && !is(ANY_VARIANT);
    }

    Bounds union(Bounds other, LeafType type) {
        if (is(UNKNOWN) || is(ANY_VARIANT) || other.is(EMPTY)) {
            return this;
        } else if (!isKnown() || !other.isKnown()) {
            return other;
        }
        return new Bounds(
                type.compare(min, other.min) <= 0 ? min : other.min,
                type.compare(max, other.max) >= 0 ? max : other.max,
                exact && other.exact);
    }
}
