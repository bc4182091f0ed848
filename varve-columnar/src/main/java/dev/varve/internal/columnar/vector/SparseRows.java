package dev.varve.internal.columnar.vector;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the values in a vector that is nearly all NULL, as most paths of a document are, without visiting every row. */
public final class SparseRows {
    /** With fewer rows than this for each value, a plain loop is as quick. */
    private static final int ROWS_PER_VALUE = 16;

    private static final int VALUES_BEFORE_GIVING_UP = 8;

    private SparseRows() {}

    /** The rows that are not NULL if they are few, and else null. It finds out early. */
    public static int @Nullable [] of(Vector loaded) {
        int size = loaded.size();
        if (loaded instanceof DictionaryVector encoded
                && encoded.dictionary() instanceof FlatVector entries
                && entries.nulls() != null) {
            int[] ids = encoded.ids();
            return find(loaded, row -> Arrays.mismatch(ids, row, size - 1, ids, row + 1, size));
        }
        boolean[] nulls = loaded instanceof FlatVector ? loaded.nulls() : null;
        return nulls == null ? null : find(loaded, row -> Arrays.mismatch(nulls, row, size - 1, nulls, row + 1, size));
    }

    /** {@code repeats} gives how many rows after a NULL one are like it, or -1 if all are. */
    private static int @Nullable [] find(Vector vector, IntUnaryOperator repeats) {
        int[] rows = new int[vector.size() / ROWS_PER_VALUE + VALUES_BEFORE_GIVING_UP];
        int count = 0;
        for (int row = 0, steps = 0; row < vector.size(); row++, steps++) {
            if (steps >= 2 * (row / ROWS_PER_VALUE) + VALUES_BEFORE_GIVING_UP || count == rows.length) {
                return null;
            } else if (vector.isNull(row)) {
                int more = repeats.applyAsInt(row);
                row = more < 0 ? vector.size() : row + more;
            } else {
                rows[count++] = row;
            }
        }
        return Rows.trim(rows, count);
    }
}
