package dev.varve.internal.columnar.key;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in a bucket for each distinct key; some buckets may be empty. Any number of threads can search it. */
public final class RowIndex {
    private static final int BYTES_PER_ROW = 12;
    private static final int BYTES_PER_CODE = 24;

    /** A small table is left mostly empty, so that a key which it lacks seldom meets another. */
    private static final int SPARSE_SIZE = 512;

    private final List<DataType> types;
    private final Interner[] columns;

    /** For each column after the first, the pairs of its codes with those of all the columns before. */
    private final Interner[] pairs;

    private final Buckets buckets;
    private final int bucketCount;

    /** A row with a NULL key is left out, unless NULLs match in that column. */
    public RowIndex(Batch keys, List<DataType> types, List<Boolean> nullsMatch, int expectedBuckets) {
        this.types = types;
        int size = keys.size();
        columns = new Interner[types.size()];
        pairs = new Interner[types.size()];
        int[] groups = new int[size];
        int count = 1;
        boolean[] unmatchable = null;
        for (int i = 0; i < columns.length; i++) {
            DictionaryVector encoded = withFewEntries(keys.column(i));
            FlatVector form = Keys.of(encoded != null ? encoded.dictionary() : keys.column(i), types.get(i));
            unmatchable = nullsMatch.get(i)
                    ? unmatchable
                    : Nulls.union(unmatchable, keys.column(i).nulls(), size);
            columns[i] = Interner.of(
                    types.get(i), Math.max(columns.length == 1 ? expectedBuckets : 0, Math.min(SPARSE_SIZE, size) * 8));
            columns[i].borrow(form);
            int[] codes = columns[i].intern(form);
            codes = encoded != null ? Rows.take(codes, Rows.trim(encoded.ids(), size)) : codes;
            pairs[i] = i == 0 ? columns[i] : Interner.of(BIGINT, expectedBuckets);
            groups = i == 0 ? codes : pairs[i].intern(pair(groups, codes));
            count = pairs[i].size();
        }
        for (int row = 0; unmatchable != null && row < size; row++) {
            groups[row] = unmatchable[row] ? count : groups[row];
        }
        bucketCount = count;
        buckets = Buckets.of(groups, size, count + 1);
    }

    /** About the most that an index takes. */
    public static long estimatedBytes(long rowCount, int keyCount) {
        return rowCount * (BYTES_PER_ROW + BYTES_PER_CODE * Math.max(0, 2L * keyCount - 1));
    }

    private static LongVector pair(int[] left, int[] right) {
        long[] both = new long[left.length];
        for (int row = 0; row < both.length; row++) {
            both[row] = (long) left[row] << Integer.SIZE | Integer.toUnsignedLong(right[row]);
        }
        return LongVector.of(both);
    }

    public Buckets buckets() {
        return buckets;
    }

    public int bucketCount() {
        return bucketCount;
    }

    /** The bucket that has each row's keys, or -1. */
    public int[] find(Batch keys) {
        int[] groups = columns.length == 0 ? new int[keys.size()] : codes(0, keys.column(0));
        for (int i = 1; i < columns.length; i++) {
            groups = pairs[i].find(pair(groups, codes(i, keys.column(i))));
        }
        return groups;
    }

    private int[] codes(int column, Vector values) {
        DictionaryVector encoded = withFewEntries(values);
        return encoded != null
                ? Rows.take(codes(column, encoded.dictionary()), Rows.trim(encoded.ids(), values.size()))
                : columns[column].find(Keys.of(values, types.get(column)));
    }

    private static @Nullable DictionaryVector withFewEntries(Vector values) {
        return values instanceof DictionaryVector encoded
                        && encoded.dictionary().size() < values.size()
                ? encoded
                : null;
    }

    /** How many rows share a bucket with the average row. */
    public double crowding() {
        double pairCount = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            double size = buckets.end(bucket) - buckets.start(bucket);
            pairCount += size * size;
        }
        return pairCount / Math.max(1, buckets.start(bucketCount));
    }
}
