package dev.varve.internal.columnar.vector;

import org.jspecify.annotations.Nullable;

/** Values of {@code Storage.LONG}. */
public final class LongVector extends FlatVector {
    private final long[] values;

    public LongVector(int size, long[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public static LongVector of(long... values) {
        return new LongVector(values.length, values, null);
    }

    public long[] values() {
        return values;
    }

    public long get(int row) {
        return values[row];
    }

    public boolean isTrue(int row) {
        return values[row] != 0 && !isNull(row);
    }

    @Override
    public LongVector take(int[] rows) {
        long[] taken = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new LongVector(rows.length, taken, takeNulls(rows));
    }

    @Override
    public LongVector withNulls(boolean @Nullable [] nulls) {
        return new LongVector(size(), values, nulls);
    }

    @Override
    public long retainedBytes() {
        return 9L * values.length;
    }
}
