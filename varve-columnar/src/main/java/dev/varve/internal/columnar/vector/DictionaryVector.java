package dev.varve.internal.columnar.vector;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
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

    /** A copy of some loaded vectors, one after the other, as a dictionary if most of their rows are in small ones. */
    public static Vector concatenate(DataType type, List<Vector> pieces) {
        IdentityHashMap<Vector, Integer> offsets = new IdentityHashMap<>();
        List<Vector> dictionaries = new ArrayList<>();
        int[] starts = new int[pieces.size()];
        long entries = 0;
        int size = 0;
        for (int i = 0; i < starts.length; i++) {
            Vector own = pieces.get(i) instanceof DictionaryVector encoded ? encoded.dictionary : pieces.get(i);
            Integer known = offsets.putIfAbsent(own, (int) entries);
            starts[i] = known == null ? (int) entries : known;
            if (known == null) {
                dictionaries.add(own);
                entries += own.size();
            }
            size = Math.addExact(size, pieces.get(i).size());
        }
        if (entries >= size / 8) {
            return VectorBuilder.concatenate(type, pieces);
        }
        int[] ids = new int[size];
        for (int i = 0, at = 0; i < starts.length; i++) {
            int[] own = pieces.get(i) instanceof DictionaryVector encoded ? encoded.ids : null;
            for (int row = 0, rows = pieces.get(i).size(); row < rows; row++) {
                ids[at++] = starts[i] + (own == null ? row : own[row]);
            }
        }
        return new DictionaryVector(size, ids, VectorBuilder.concatenate(type, dictionaries));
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
