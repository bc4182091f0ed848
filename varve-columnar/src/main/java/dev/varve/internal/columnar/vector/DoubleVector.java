package dev.varve.internal.columnar.vector;

import org.jspecify.annotations.Nullable;

/** Values of {@code Storage.DOUBLE}. */
public final class DoubleVector extends FlatVector {
    private final double[] values;

    public DoubleVector(int size, double[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    public double[] values() {
        return values;
    }

    public double get(int row) {
        return values[row];
    }

    @Override
    public DoubleVector take(int[] rows) {
        double[] taken = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new DoubleVector(rows.length, taken, takeNulls(rows));
    }

    @Override
    public DoubleVector withNulls(boolean @Nullable [] nulls) {
        return new DoubleVector(size(), values, nulls);
    }

    @Override
    public long retainedBytes() {
        return 9L * values.length;
    }
}
