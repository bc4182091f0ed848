package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** Builds a {@link LongVector}. */
public final class LongBuilder extends VectorBuilder {
    private long[] values;

    public LongBuilder(int capacity) {
        super(capacity);
        values = new long[capacity];
    }

    public void append(long value) {
        int row = next();
        values[row] = value;
    }

    public long get(int row) {
        return values[row];
    }

    public void appendBoolean(boolean value) {
        append(value ? 1 : 0);
    }

    @Override
    void appendPresent(Vector source, int row) {
        append(((LongVector) source).get(row));
    }

    @Override
    void copyAll(Vector source, int first) {
        System.arraycopy(((LongVector) source).values(), 0, values, first, source.size());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    public LongVector build() {
        return new LongVector(size, values, nulls());
    }

    @Override
    public long retainedBytes() {
        return 9L * capacity;
    }
}
