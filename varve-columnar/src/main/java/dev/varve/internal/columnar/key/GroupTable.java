package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers the distinct rows of some key columns from zero. Each column's values are numbered on their own, and the
 * numbers are then paired off from the left, so every step is a tight loop over one array.
 */
public final class GroupTable {
    private final ColumnCodes[] columns;
    private final Pairs[] pairs;
    private int[] zeros = Rows.NONE;

    /** With room from the start for the {@link #sizes} of a table like it, as far as they are given. */
    public GroupTable(List<DataType> types, int... expectedSizes) {
        int[] sizes = Arrays.copyOf(expectedSizes, 2 * types.size());
        columns = new ColumnCodes[types.size()];
        pairs = new Pairs[Math.max(0, types.size() - 1)];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new ColumnCodes(types.get(i), sizes[i]);
        }
        for (int i = 0; i < pairs.length; i++) {
            pairs[i] = new Pairs(sizes[columns.length + i]);
        }
    }

    /** How many values each column has, and then each pairing. The last is the number of groups. */
    public int[] sizes() {
        int[] sizes = new int[columns.length + pairs.length];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = i < columns.length ? columns[i].size() : pairs[i - columns.length].interner.size();
        }
        return sizes;
    }

    /** The group of each row. The keys are the batch's first columns. The array may be longer, and the next call may reuse it. */
    public int[] groups(Batch keys) {
        if (columns.length == 0) {
            zeros = zeros.length < keys.size() ? new int[keys.size()] : zeros;
            return zeros;
        }
        int[] groups = columns[0].codes(keys.column(0));
        int groupCount = columns[0].size();
        for (int i = 1; i < columns.length; i++) {
            int[] codes = columns[i].codes(keys.column(i));
            pairs[i - 1].combine(keys.size(), groups, groupCount, codes, columns[i].size());
            groupCount = pairs[i - 1].interner.size();
        }
        return groups;
    }

    /** Without key columns there is always exactly one group. */
    public int size() {
        return pairs.length > 0 ? pairs[pairs.length - 1].interner.size() : columns.length == 0 ? 1 : columns[0].size();
    }

    /** The keys, by group. */
    public Batch keys() {
        int size = size();
        Vector[] keys = new Vector[columns.length];
        int[] prefixes = pairs.length == 0 ? Rows.NONE : Rows.range(0, size);
        for (int i = pairs.length; i > 0; i--) {
            long[] paired = pairs[i - 1].interner.values().values();
            int[] codes = new int[size];
            for (int group = 0; group < size; group++) {
                long pair = paired[prefixes[group]];
                codes[group] = (int) pair;
                prefixes[group] = (int) (pair >> 32);
            }
            keys[i] = new DictionaryVector(size, codes, columns[i].values());
        }
        if (columns.length > 0) {
            keys[0] =
                    pairs.length == 0 ? columns[0].values() : new DictionaryVector(size, prefixes, columns[0].values());
        }
        return new Batch(size, keys);
    }

    /** The one column that has nearly as many distinct values as there are groups, or -1 if none or several do. */
    public int leadingColumn() {
        int leading = -1;
        for (int i = 0; i < columns.length; i++) {
            if (columns[i].size() > size() / 8) {
                if (leading >= 0) {
                    return -1;
                }
                leading = i;
            }
        }
        return leading;
    }

    /** A hash of each group of {@link #keys}: of one column, or of all for -1. Equal in every table of these types. */
    public int[] hashes(Batch keys, int column) {
        int[] combined = new int[keys.size()];
        for (int i = 0; i < columns.length; i++) {
            if (column < 0 || i == column) {
                int[] byCode = columns[i].hashes();
                Hashes.combine(
                        combined,
                        pairs.length == 0 ? byCode : Rows.take(byCode, ((DictionaryVector) keys.column(i)).ids()));
            }
        }
        return combined;
    }

    public long retainedBytes() {
        long bytes = 0;
        for (ColumnCodes column : columns) {
            bytes += column.retainedBytes();
        }
        for (Pairs pair : pairs) {
            bytes += pair.interner.retainedBytes();
        }
        return bytes;
    }
}
