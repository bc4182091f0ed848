package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Prefetch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.variant.Inline;

/**
 * Numbers the distinct values of a column in key form from zero, as they first appear. NULL is one of them.
 *
 * <p>The table is open-addressed and at most half full. A slot is one int: a value's code plus one in the low bits that
 * also index the table, and the rest of its hash above them, so that values are seldom compared in vain.
 */
public abstract sealed class Interner permits LongInterner, BytesInterner {
    /** What {@link #find} gives for a value that was never interned. */
    public static final int MISSING = -1;

    int[] slots;
    int nullCode = MISSING;

    Interner(int expectedSize) {
        slots = new int[4 * Integer.highestOneBit(Math.max(16, expectedSize))];
    }

    public static Interner of(DataType type) {
        return of(type, 0);
    }

    static Interner of(DataType type, int expectedSize) {
        return type.storage() == Storage.LONG || type.storage() == Storage.DOUBLE
                ? new LongInterner(expectedSize)
                : new BytesInterner(expectedSize);
    }

    /** Lets an empty table refer to these keys, which must outlast it, where it would copy them. */
    void borrow(FlatVector keys) {}

    /** The code of each row, with new codes for new values. */
    public final int[] intern(FlatVector keys) {
        return intern(keys, new int[keys.size()]);
    }

    /** The same, at the start of an array. */
    final int[] intern(FlatVector keys, int[] codes) {
        return codes(keys, codes, true);
    }

    /** The code of each row. Safe for several threads once nothing more is interned. */
    public final int[] find(FlatVector keys) {
        return codes(keys, new int[keys.size()], false);
    }

    private int[] codes(FlatVector keys, int[] codes, boolean insert) {
        Hashes.of(keys, codes);
        int[] candidates = Rows.NONE;
        for (int from = 0; from < keys.size(); from += Prefetch.ROWS) {
            int to = Math.min(keys.size(), from + Prefetch.ROWS);
            if (retainedBytes() > Prefetch.CACHED_BYTES) {
                candidates = candidates.length > 0 ? candidates : new int[Prefetch.ROWS];
                findCandidates(codes, from, to, candidates);
                prefetch(candidates, to - from);
            }
            lookUp(keys, codes, from, to, insert);
        }
        return codes;
    }

    /** The code in each hash's first slot if that may be its value, else zero. */
    private void findCandidates(int[] hashes, int from, int to, int[] candidates) {
        int mask = slots.length - 1;
        // The fewer instructions this loop has, the more of its cache misses overlap.
        for (int row = from; row < to; row++) {
            candidates[row - from] = slots[hashes[row] & mask];
        }
        for (int row = from; row < to; row++) {
            int slot = candidates[row - from];
            int matches = ((((slot ^ hashes[row]) & ~mask) >>> 1) - 1) >> 31;
            candidates[row - from] = Math.max(0, (slot & mask & matches) - 1);
        }
    }

    /** Brings the values with these codes into the processor's cache. */
    abstract void prefetch(int[] codes, int count);

    /** Replaces some rows' hashes by their codes. */
    abstract void lookUp(FlatVector keys, int[] codes, int from, int to, boolean insert);

    /** The hash of each value, by code. The array may be longer, and must not be changed. */
    abstract int[] hashes();

    public abstract int size();

    /** The values, by code. */
    public abstract FlatVector values();

    public abstract long retainedBytes();

    /** Gives an empty slot to the value that was just added, and returns its code. */
    @Inline
    final int occupy(int slot, int hash) {
        slots[slot] = (hash & -slots.length) | size();
        if (size() >= slots.length >> 1) {
            grow();
        }
        return size() - 1;
    }

    private void grow() {
        int[] grown = new int[Math.multiplyExact(slots.length, slots.length < 1 << 18 ? 4 : 2)];
        int mask = grown.length - 1;
        int[] hashes = hashes();
        for (int code = 0, size = size(); code < size; code++) {
            int slot = hashes[code] & mask;
            while (grown[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            grown[slot] = code == nullCode ? 0 : (hashes[code] & ~mask) | (code + 1);
        }
        slots = grown;
    }

    final int codeOfNull(VectorBuilder values, boolean insert) {
        if (nullCode == MISSING && insert) {
            nullCode = values.size();
            values.appendNull();
        }
        return nullCode;
    }
}
