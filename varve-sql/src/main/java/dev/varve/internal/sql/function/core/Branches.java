package dev.varve.internal.sql.function.core;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts together the values that different branches gave for different rows. */
final class Branches {
    /** The rows that no branch has taken yet. */
    int[] open;

    /** Where each row's value is among the parts, or {@link #unset} while the row is open. */
    private final int[] sources;

    private final int unset;
    private final List<Vector> parts = new ArrayList<>();
    private int used;

    Branches(int size) {
        this(size, null);
    }

    /** {@code fallback} is null, or the one value of all the rows that are given no other. */
    Branches(int size, @Nullable Vector fallback) {
        open = Selections.all(size);
        sources = new int[size];
        unset = fallback == null ? -1 : 0;
        if (fallback == null) {
            Arrays.fill(sources, unset);
        } else {
            parts.add(fallback);
            used = 1;
        }
    }

    /** The open rows at these positions. */
    int[] openAt(int[] positions) {
        return open.length == sources.length ? positions : Rows.take(open, positions);
    }

    /** Gives values to some rows, and leaves {@link #open} as it is. */
    void give(int[] rows, Vector values) {
        if (values instanceof DictionaryVector encoded && (encoded.isConstant() || hasFewTexts(encoded))) {
            int[] ids = encoded.ids();
            for (int i = 0; i < rows.length; i++) {
                sources[rows[i]] = used + ids[i];
            }
            parts.add(encoded.dictionary());
        } else {
            for (int i = 0; i < rows.length; i++) {
                sources[rows[i]] = used + i;
            }
            parts.add(values);
        }
        used += parts.getLast().size();
    }

    /** Gives values to some open rows, which are then no longer open. */
    void settle(int[] rows, Vector values) {
        give(rows, values);
        int[] rest = new int[open.length - rows.length];
        for (int at = 0, count = 0; count < rest.length; at++) {
            rest[count] = open[at];
            count += sources[open[at]] == unset ? 1 : 0;
        }
        open = rest;
    }

    private static boolean hasFewTexts(DictionaryVector values) {
        return values.dictionary() instanceof BytesVector entries && entries.size() < values.size() / 4;
    }

    Vector finish(Arguments arguments, int otherwise, DataType type) {
        if (open.length > 0) {
            give(open, arguments.get(otherwise, open));
        }
        return combine(type);
    }

    /** Once every row has its value. */
    Vector combine(DataType type) {
        if (parts.size() == 1 && used == sources.length) {
            return parts.getFirst();
        }
        Vector all = Mixture.concatenate(type, parts);
        return used * 4 < sources.length ? new DictionaryVector(sources.length, sources, all) : all.take(sources);
    }
}
