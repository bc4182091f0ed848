package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** The rows that a vector of booleans selects. */
public final class Selections {
    private static final int[] ALL = Rows.range(0, Batch.TARGET_ROWS);

    /** Stays in its core's cache, as a new array for each batch would not. */
    private static final ThreadLocal<int[]> SCRATCH = ThreadLocal.withInitial(() -> new int[Batch.TARGET_ROWS]);

    private Selections() {}

    /** Every row of a batch, in an array that must not be changed. */
    public static int[] all(int size) {
        return size == ALL.length ? ALL : Rows.range(0, size);
    }

    public static int[] whereTrue(Vector flags) {
        int size = flags.size();
        int[] rows = size <= Batch.TARGET_ROWS ? SCRATCH.get() : new int[size];
        return copy(rows, whereTrue(flags, rows), size);
    }

    /** Writes the rows whose flag is true to the start of {@code rows}, and returns their number. */
    static int whereTrue(Vector flags, int[] rows) {
        return whereTrue(flags, flags.size() <= ALL.length ? ALL : Rows.range(0, flags.size()), flags.size(), rows);
    }

    /** The same among the first {@code size} candidates, which may be {@code rows} itself. */
    static int whereTrue(Vector flags, int[] candidates, int size, int[] rows) {
        if (flags instanceof DictionaryVector encoded && encoded.dictionary().size() <= 16 * size) {
            return select(truth(encoded.dictionary().asLongs()), encoded.ids(), candidates, size, rows);
        }
        LongVector flat = flags.asLongs();
        boolean[] nulls = flat.nulls();
        return nulls == null
                ? select(flat.values(), candidates, size, rows)
                : select(flat.values(), nulls, candidates, size, rows);
    }

    /** The first {@code count} of some rows of a batch, as a selection. */
    static int[] copy(int[] rows, int count, int batchSize) {
        return count == batchSize && count == ALL.length ? ALL : Arrays.copyOf(rows, count);
    }

    private static int select(long[] entries, int[] ids, int[] candidates, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            int row = candidates[i];
            rows[count] = row;
            count += (int) entries[ids[row]];
        }
        return count;
    }

    private static int select(long[] values, int[] candidates, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            int row = candidates[i];
            rows[count] = row;
            count += (int) values[row];
        }
        return count;
    }

    private static int select(long[] values, boolean[] nulls, int[] candidates, int size, int[] rows) {
        int count = 0;
        for (int i = 0; i < size; i++) {
            int row = candidates[i];
            rows[count] = row;
            count += (int) values[row] & (nulls[row] ? 0 : 1);
        }
        return count;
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
