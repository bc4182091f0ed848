package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.FlatVector;

/** An open-addressed table whose slots hold a hash above a code plus one; bytes are compared only if hashes match. */
final class BytesInterner extends Interner {
    private final BytesBuilder values = new BytesBuilder(16);
    private long[] table = new long[64];

    @Override
    int[] codes(FlatVector keys, boolean insert) {
        BytesVector bytes = (BytesVector) keys;
        // Hashing first leaves a short loop below, in which the processor overlaps the table's cache misses.
        int[] codes = Hashes.of(bytes);
        for (int row = 0; row < codes.length; row++) {
            codes[row] = bytes.isNull(row)
                    ? codeOfNull(values, insert)
                    : code(codes[row], bytes.data(), bytes.start(row), bytes.length(row), insert);
        }
        return codes;
    }

    private int code(int hash, byte[] data, int start, int length, boolean insert) {
        int mask = table.length - 1;
        int slot = hash & mask;
        for (long entry; (entry = table[slot]) != 0; slot = (slot + 1) & mask) {
            if ((int) (entry >> 32) == hash && values.holds((int) entry - 1, data, start, length)) {
                return (int) entry - 1;
            }
        }
        if (!insert) {
            return MISSING;
        }
        values.append(data, start, length);
        table[slot] = (long) hash << 32 | values.size();
        if (values.size() > table.length >> 1) {
            grow();
        }
        return values.size() - 1;
    }

    private void grow() {
        long[] grown = new long[table.length << (table.length < 1 << 18 ? 2 : 1)];
        int mask = grown.length - 1;
        for (long entry : table) {
            if (entry != 0) {
                int slot = (int) (entry >> 32) & mask;
                while (grown[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                grown[slot] = entry;
            }
        }
        table = grown;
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
        return 8L * table.length + values.retainedBytes();
    }
}
