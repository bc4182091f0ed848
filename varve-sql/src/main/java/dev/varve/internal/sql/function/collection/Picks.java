package dev.varve.internal.sql.function.collection;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.function.Kernels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds arrays by choosing elements of a vector by position, so that no function needs to know their type. */
final class Picks {
    /** Stands for a NULL element. */
    static final int NULL = -1;

    private static final int MOST_ELEMENTS = Integer.MAX_VALUE - 16;

    private int[] chosen = new int[16];
    private int count;

    /** Chooses the elements of one row that is not NULL, and returns whether the row has a result. */
    interface Chooser {
        boolean choose(int row, Picks picks);
    }

    void add(int element) {
        if (count == chosen.length) {
            requireRoom(2L * count);
            chosen = Arrays.copyOf(chosen, 2 * count);
        }
        chosen[count++] = element;
    }

    void addRange(int from, int to) {
        for (int element = from; element < to; element++) {
            add(element);
        }
    }

    static void requireRoom(long elements) {
        if (elements > MOST_ELEMENTS) {
            throw new VarveException(
                    "COLLECTION_SIZE_LIMIT_EXCEEDED",
                    "The arrays would have more than " + MOST_ELEMENTS + " elements.");
        }
    }

    static ArrayVector arrays(int size, boolean @Nullable [] nulls, Vector elements, DataType type, Chooser chooser) {
        Picks picks = new Picks();
        int[] starts = new int[size];
        int[] lengths = new int[size];
        boolean[] missing = Nulls.copy(nulls, size);
        for (int row = 0; row < size; row++) {
            starts[row] = picks.count;
            missing[row] = missing[row] || !chooser.choose(row, picks);
            lengths[row] = picks.count - starts[row];
        }
        return new ArrayVector(
                size,
                starts,
                lengths,
                Kernels.takeOrNull(elements, Rows.trim(picks.chosen, picks.count), type),
                missing);
    }
}
