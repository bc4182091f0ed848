package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.variant.Bytes;

/** An open-addressed table in which each key sits beside its code plus one, so a lookup touches one cache line. */
final class LongInterner extends Interner {
    private final LongBuilder values = new LongBuilder(16);
    private long[] table = new long[128];

    @Override
    int[] codes(FlatVector keys, boolean insert) {
        long[] longs = ((LongVector) keys).values();
        boolean[] nulls = keys.nulls();
        int[] codes = new int[keys.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = nulls != null && nulls[row] ? codeOfNull(values, insert) : code(longs[row], insert);
        }
        return codes;
    }

    int code(long key, boolean insert) {
        int slot = slot(table, key);
        int code = (int) table[slot + 1] - 1;
        return code == MISSING && insert ? add(slot, key) : code;
    }

    private static int slot(long[] table, long key) {
        int mask = table.length - 2;
        int slot = Bytes.hash(key) & mask;
        while (table[slot] != key && table[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private int add(int slot, long key) {
        values.append(key);
        table[slot] = key;
        table[slot + 1] = values.size();
        if (values.size() > table.length >> 2) {
            grow();
        }
        return values.size() - 1;
    }

    private void grow() {
        long[] grown = new long[table.length << (table.length < 1 << 18 ? 2 : 1)];
        for (int from = 0; from < table.length; from += 2) {
            if (table[from + 1] != 0) {
                int to = slot(grown, table[from]);
                grown[to] = table[from];
                grown[to + 1] = table[from + 1];
            }
        }
        table = grown;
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
        return 8L * table.length + values.retainedBytes();
    }
}
