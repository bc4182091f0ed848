package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;

/** The rows that a vector of booleans selects. */
public final class Selections {
    private Selections() {}

    public static int[] whereTrue(Vector flags) {
        int size = flags.size();
        int[] rows = new int[size];
        int count = 0;
        if (flags instanceof DictionaryVector encoded && encoded.dictionary().size() <= 16 * size) {
            long[] entries = truth(encoded.dictionary().asLongs());
            int[] ids = encoded.ids();
            for (int row = 0; row < size; row++) {
                rows[count] = row;
                count += (int) entries[ids[row]];
            }
        } else {
            long[] values = truth(flags.asLongs());
            for (int row = 0; row < size; row++) {
                rows[count] = row;
                count += (int) values[row];
            }
        }
        return Rows.trim(rows, count);
    }

    /** One for true, and zero for false and NULL. */
    private static long[] truth(LongVector flags) {
        boolean[] nulls = flags.nulls();
        long[] values = flags.values();
        if (nulls == null) {
            return values;
        }
        long[] known = new long[flags.size()];
        for (int row = 0; row < known.length; row++) {
            known[row] = nulls[row] ? 0 : values[row];
        }
        return known;
    }

    /** The batch's rows that an ascending selection names. */
    public static Batch keep(Batch batch, int[] rows) {
        return rows.length == batch.size() ? batch : batch.select(rows);
    }
}
