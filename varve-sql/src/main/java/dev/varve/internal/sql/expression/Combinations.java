package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * A function's results for the combinations of some dictionaries' entries. It computes only those that a row has, since
 * another, such as a pattern and a text that never meet, may fail or take for ever.
 */
final class Combinations {
    private static final int MOST = 1 << 12;

    private final Vector[] dictionaries;
    private final DataType type;

    /** By combination, the position of its result plus one. */
    private final int[] positions;

    private Vector results;

    /** The columns must {@link #suit}. */
    Combinations(DictionaryVector[] columns, DataType type) {
        this.type = type;
        dictionaries = new Vector[columns.length];
        Arrays.setAll(dictionaries, i -> columns[i].dictionary());
        positions = new int[count(columns)];
        results = VectorBuilder.of(type, 0).build();
    }

    static boolean suit(DictionaryVector[] columns) {
        return count(columns) <= Math.min(MOST, columns[0].size());
    }

    private static int count(DictionaryVector[] columns) {
        long product = 1;
        for (DictionaryVector column : columns) {
            product = Math.min(MOST + 1, product * column.dictionary().size());
        }
        return (int) product;
    }

    @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
    boolean areOf(DictionaryVector[] columns) {
        for (int i = 0; i < dictionaries.length; i++) {
            if (dictionaries[i] != columns[i].dictionary()) {
                return false;
            }
        }
        return true;
    }

    /** Each row's result. {@code function} gives those of a selection of the rows. */
    Vector evaluate(DictionaryVector[] columns, Function<int[], Vector> function) {
        int[] ids = Arrays.copyOf(columns[0].ids(), columns[0].size());
        for (int i = 1; i < columns.length; i++) {
            combine(ids, columns[i].ids(), dictionaries[i].size());
        }
        if (!areKnown(ids)) {
            learn(ids, function);
        }
        for (int row = 0; row < ids.length; row++) {
            ids[row] = positions[ids[row]] - 1;
        }
        return new DictionaryVector(ids.length, ids, results);
    }

    private static void combine(int[] ids, int[] next, int radix) {
        for (int row = 0; row < ids.length; row++) {
            ids[row] = ids[row] * radix + next[row];
        }
    }

    private boolean areKnown(int[] ids) {
        int signs = 0;
        for (int id : ids) {
            signs |= positions[id] - 1;
        }
        return signs >= 0;
    }

    /** Nothing is noted until the function has succeeded. */
    private void learn(int[] ids, Function<int[], Vector> function) {
        boolean[] isChosen = new boolean[positions.length];
        int[] rows = new int[positions.length];
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            if (positions[ids[row]] == 0 && !isChosen[ids[row]]) {
                isChosen[ids[row]] = true;
                rows[count++] = row;
            }
        }
        Vector added = function.apply(Rows.trim(rows, count));
        for (int i = 0; i < count; i++) {
            positions[ids[rows[i]]] = results.size() + i + 1;
        }
        results = VectorBuilder.concatenate(type, List.of(results, added)).flat();
    }
}
