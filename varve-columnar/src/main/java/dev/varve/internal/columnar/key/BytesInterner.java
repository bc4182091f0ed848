package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Prefetch;
import dev.varve.internal.variant.Inline;
import java.util.Arrays;

/** Interns bytes, and remembers their hashes. */
final class BytesInterner extends Interner {
    private final BytesBuilder values;
    private int[] hashes;

    BytesInterner(int expectedSize) {
        super(expectedSize);
        values = new BytesBuilder(Math.max(16, expectedSize));
        hashes = new int[expectedSize == 0 ? 16 : expectedSize + Prefetch.ROWS];
    }

    @Override
    void borrow(FlatVector keys) {
        values.borrow(((BytesVector) keys).data());
    }

    @Override
    void prefetch(int[] codes, int count) {
        values.build().prefetch(codes, count);
    }

    @Override
    void lookUp(FlatVector keys, int[] codes, int from, int to, boolean insert) {
        BytesVector bytes = (BytesVector) keys;
        if (insert && size() + to - from > hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size() + to - from);
        }
        for (int row = from; row < to; row++) {
            codes[row] = bytes.isNull(row)
                    ? codeOfNull(values, insert)
                    : code(codes[row], bytes.data(), bytes.start(row), bytes.length(row), insert);
        }
    }

    @Inline
    private int code(int hash, byte[] data, int start, int length, boolean insert) {
        int mask = slots.length - 1;
        int at = hash & mask;
        for (int slot; (slot = slots[at]) != 0; at = (at + 1) & mask) {
            if (((slot ^ hash) & ~mask) == 0 && values.holds((slot & mask) - 1, data, start, length)) {
                return (slot & mask) - 1;
            }
        }
        if (!insert) {
            return MISSING;
        }
        hashes[values.size()] = hash;
        values.share(data, start, length);
        return occupy(at, hash);
    }

    @Override
    int[] hashes() {
        if (nullCode != MISSING) {
            hashes[nullCode] = Hashes.OF_NULL;
        }
        return hashes;
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public BytesVector values() {
        return values.build();
    }

    @Override
    public long retainedBytes() {
        return 4L * slots.length + 4L * hashes.length + values.retainedBytes();
    }
}
