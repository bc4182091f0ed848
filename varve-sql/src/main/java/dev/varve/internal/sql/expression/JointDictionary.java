package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** Every combination of the entries of some dictionaries, as the entries of one. */
final class JointDictionary {
    /** More would seldom be used, and one dictionary alone has no such limit. */
    private static final int MAX_COMBINATIONS = 1 << 12;

    private final Vector[] parts;
    private final int size;

    JointDictionary(DictionaryVector[] columns) {
        parts = new Vector[columns.length];
        long product = 1;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = columns[i].dictionary();
            product = Math.min(Integer.MAX_VALUE, product * parts[i].size());
        }
        size = (int) product;
    }

    @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
    boolean isOf(DictionaryVector[] columns) {
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] != columns[i].dictionary()) {
                return false;
            }
        }
        return true;
    }

    int size() {
        return size;
    }

    /** Waiting until the rows have cost about as much bounds the loss on a large, little-used dictionary. */
    boolean isRepaidBy(long rows) {
        return parts.length == 1 ? size <= 4 * rows : size <= Math.min(MAX_COMBINATIONS, rows);
    }

    /** What one of the columns holds in each combination. */
    Vector entries(int column) {
        if (parts.length == 1) {
            return parts[0];
        }
        int stride = 1;
        for (int later = column + 1; later < parts.length; later++) {
            stride *= parts[later].size();
        }
        int[] ids = new int[size];
        for (int i = 0; i < size; i++) {
            ids[i] = i / stride % parts[column].size();
        }
        return parts[column].take(ids);
    }

    /** The combination in each row. */
    int[] ids(DictionaryVector[] columns) {
        int[] ids = parts.length == 1 ? columns[0].ids() : Arrays.copyOf(columns[0].ids(), columns[0].size());
        for (int i = 1; i < parts.length; i++) {
            int[] next = columns[i].ids();
            int radix = parts[i].size();
            for (int row = 0; row < ids.length; row++) {
                ids[row] = ids[row] * radix + next[row];
            }
        }
        return ids;
    }
}
