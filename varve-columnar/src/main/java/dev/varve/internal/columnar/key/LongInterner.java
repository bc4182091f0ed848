package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Prefetch;
import dev.varve.internal.variant.Inline;

/** Interns longs. */
final class LongInterner extends Interner {
    private final LongBuilder values;

    LongInterner(int expectedSize) {
        super(expectedSize);
        values = new LongBuilder(Math.max(16, expectedSize));
    }

    @Override
    void prefetch(int[] codes, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += values.get(codes[i]);
        }
        Prefetch.keep(sum);
    }

    @Override
    void lookUp(FlatVector keys, int[] codes, int from, int to, boolean insert) {
        long[] longs = ((LongVector) keys).values();
        for (int row = from; row < to; row++) {
            codes[row] = keys.isNull(row) ? codeOfNull(values, insert) : code(longs[row], codes[row], insert);
        }
    }

    @Inline
    int code(long key, int hash, boolean insert) {
        int mask = slots.length - 1;
        int at = hash & mask;
        for (int slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
            if (((slot ^ hash) & ~mask) == 0 && values.get((slot & mask) - 1) == key) {
                return (slot & mask) - 1;
            }
        }
        if (!insert) {
            return MISSING;
        }
        values.append(key);
        return occupy(at, hash);
    }

    @Override
    int[] hashes() {
        return Hashes.of(values());
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public LongVector values() {
        return values.build();
    }

    @Override
    public long retainedBytes() {
        return 4L * slots.length + values.retainedBytes();
    }
}
