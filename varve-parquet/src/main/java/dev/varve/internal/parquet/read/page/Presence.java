package dev.varve.internal.parquet.read.page;

import dev.varve.internal.columnar.vector.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which slots are filled, and in constant time how many before a given one are. Sparse columns stay small this way. */
public final class Presence {
    private static final Presence ALL_OF_BATCH = filled(Batch.TARGET_ROWS);
    private static final Presence NONE_OF_BATCH = new Presence(Batch.TARGET_ROWS, new long[words(Batch.TARGET_ROWS)]);

    private final int size;
    private final long[] bits;
    private final int[] ranks;
    private final int count;

    /** Takes over the bits, and clears those past the size. */
    Presence(int size, long[] bits) {
        this.size = size;
        this.bits = bits;
        if (size % Long.SIZE != 0) {
            bits[size >>> 6] &= (1L << size) - 1;
        }
        ranks = new int[words(size)];
        int seen = 0;
        for (int word = 0; word < ranks.length; word++) {
            ranks[word] = seen;
            seen += Long.bitCount(bits[word]);
        }
        count = seen;
    }

    public static int words(int slots) {
        return (slots + Long.SIZE - 1) >>> 6;
    }

    public static Presence all(int size) {
        return size == Batch.TARGET_ROWS ? ALL_OF_BATCH : filled(size);
    }

    public static Presence none(int size) {
        return size == Batch.TARGET_ROWS ? NONE_OF_BATCH : new Presence(size, new long[words(size)]);
    }

    private static Presence filled(int size) {
        long[] bits = new long[words(size)];
        Arrays.fill(bits, -1);
        return new Presence(size, bits);
    }

    public int size() {
        return size;
    }

    public int count() {
        return count;
    }

    public boolean isFull() {
        return count == size;
    }

    public boolean has(int slot) {
        return ((bits[slot >>> 6] >>> slot) & 1) != 0;
    }

    /** The number of filled slots before this one, which is the position of its value. */
    public int rank(int slot) {
        return ranks[slot >>> 6] + Long.bitCount(bits[slot >>> 6] & ((1L << slot) - 1));
    }

    public Presence or(Presence other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        long[] either = new long[ranks.length];
        for (int word = 0; word < either.length; word++) {
            either[word] = bits[word] | other.bits[word];
        }
        return new Presence(size, either);
    }

    /** The filled slots, ascending. */
    public int[] slots() {
        int[] slots = new int[count];
        for (int word = 0, next = 0; next < count; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                slots[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return slots;
    }

    /** Flags for the empty slots, or null if there are none. */
    public boolean @Nullable [] nulls() {
        if (isFull()) {
            return null;
        }
        boolean[] nulls = new boolean[size];
        for (int word = 0; word < ranks.length; word++) {
            int first = word * Long.SIZE;
            boolean isMostlyEmpty = Long.bitCount(bits[word]) < Long.SIZE / 2 || size - first < Long.SIZE;
            if (isMostlyEmpty) {
                Arrays.fill(nulls, first, Math.min(size, first + Long.SIZE), true);
            }
            for (long left = isMostlyEmpty ? bits[word] : ~bits[word]; left != 0; left &= left - 1) {
                nulls[first + Long.numberOfTrailingZeros(left)] = !isMostlyEmpty;
            }
        }
        return nulls;
    }

    /** A value for each slot: the given ones in turn for those that are filled, and {@code filler} for the rest. */
    public int[] spread(int[] values, int filler) {
        int[] spread = new int[size];
        if (filler != 0) {
            Arrays.fill(spread, filler);
        }
        for (int word = 0, next = 0; next < count; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                spread[word * Long.SIZE + Long.numberOfTrailingZeros(left)] = values[next++];
            }
        }
        return spread;
    }

    /** The same with zero as the filler. */
    public long[] spread(long[] values) {
        long[] spread = new long[size];
        for (int word = 0, next = 0; next < count; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                spread[word * Long.SIZE + Long.numberOfTrailingZeros(left)] = values[next++];
            }
        }
        return spread;
    }

    public double[] spread(double[] values) {
        double[] spread = new double[size];
        int[] slots = slots();
        for (int i = 0; i < slots.length; i++) {
            spread[slots[i]] = values[i];
        }
        return spread;
    }

    public long retainedBytes() {
        return 12L * bits.length;
    }
}
