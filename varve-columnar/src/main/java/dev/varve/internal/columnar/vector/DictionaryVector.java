package dev.varve.internal.columnar.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows as ids into a flat vector of entries. NULL is an entry like any other, entries may repeat or go unused, and a
 * constant is a dictionary of one entry. Work on entries is remembered per dictionary instance, so a source should
 * hand out the same one for as many batches as it can.
 */
public final class DictionaryVector extends Vector {
    private static final int[] ZEROS = new int[Batch.TARGET_ROWS];

    private final int[] ids;
    private final Vector dictionary;

    public DictionaryVector(int size, int[] ids, Vector dictionary) {
        super(size);
        this.ids = ids;
        this.dictionary = dictionary.flat();
    }

    /** The only row of {@code value}, {@code size} times. */
    public static DictionaryVector constant(Vector value, int size) {
        return new DictionaryVector(size, size <= ZEROS.length ? ZEROS : new int[size], value);
    }

    /** The same values as a dictionary if they lie in a range far narrower than their number, as a batch's dates do. */
    public static Vector ofNarrowRange(LongVector values) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < values.size(); row++) {
            least = values.isNull(row) ? least : Math.min(least, values.get(row));
            greatest = values.isNull(row) ? greatest : Math.max(greatest, values.get(row));
        }
        if (least > greatest || Long.compareUnsigned(greatest - least, values.size() / 8) >= 0) {
            return values;
        }
        int count = (int) (greatest - least) + 1;
        long[] entries = new long[values.nulls() == null ? count : count + 1];
        for (int id = 0; id < count; id++) {
            entries[id] = least + id;
        }
        boolean[] nulls = null;
        if (entries.length > count) {
            nulls = new boolean[entries.length];
            nulls[count] = true;
        }
        int[] ids = new int[values.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = values.isNull(row) ? count : (int) (values.get(row) - least);
        }
        return new DictionaryVector(ids.length, ids, new LongVector(entries.length, entries, nulls));
    }

    /** The dictionary of all these loaded vectors, or null if they do not have the very same one. */
    @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
    public static @Nullable Vector commonDictionary(List<Vector> vectors) {
        Vector common =
                !vectors.isEmpty() && vectors.getFirst() instanceof DictionaryVector first ? first.dictionary : null;
        for (Vector vector : vectors) {
            if (!(vector instanceof DictionaryVector encoded && encoded.dictionary == common)) {
                return null;
            }
        }
        return common;
    }

    /** May be longer than the vector. */
    public int[] ids() {
        return ids;
    }

    public Vector dictionary() {
        return dictionary;
    }

    /** About how much a copy of the rows would take. */
    public long copiedBytes() {
        if (!(dictionary instanceof BytesVector entries)) {
            return dictionary.retainedBytes() / Math.max(1, dictionary.size()) * size();
        }
        long bytes = 9L * size();
        for (int row = 0; row < size(); row++) {
            bytes += entries.length(ids[row]);
        }
        return bytes;
    }

    /** The same ids into other entries. */
    public DictionaryVector withDictionary(Vector entries) {
        return new DictionaryVector(size(), ids, entries);
    }

    @Override
    public boolean isConstant() {
        return dictionary.size() == 1;
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(ids[row]);
    }

    @Override
    public boolean @Nullable [] nulls() {
        boolean[] entryNulls = dictionary.nulls();
        return entryNulls == null ? null : Nulls.take(entryNulls, Rows.trim(ids, size()));
    }

    @Override
    public DictionaryVector take(int[] rows) {
        return isConstant()
                ? constant(dictionary, rows.length)
                : new DictionaryVector(rows.length, Rows.take(ids, rows), dictionary);
    }

    /** Not remembered, since a cache may hold this vector and has counted only its ids. */
    @Override
    public Vector flat() {
        return dictionary.take(Rows.trim(ids, size()));
    }

    @Override
    public long retainedBytes() {
        return 4L * size() + dictionary.retainedBytes();
    }
}
