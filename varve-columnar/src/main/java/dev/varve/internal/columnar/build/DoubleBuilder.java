package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** Builds a {@link DoubleVector}. */
public final class DoubleBuilder extends VectorBuilder {
    private double[] values;

    public DoubleBuilder(int capacity) {
        super(capacity);
        values = new double[capacity];
    }

    public void append(double value) {
        int row = next();
        values[row] = value;
    }

    @Override
    void appendPresent(Vector source, int row) {
        append(((DoubleVector) source).get(row));
    }

    @Override
    void copyAll(Vector source, int first) {
        System.arraycopy(((DoubleVector) source).values(), 0, values, first, source.size());
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    public DoubleVector build() {
        return new DoubleVector(size, values, nulls());
    }

    @Override
    public long retainedBytes() {
        return 9L * capacity;
    }
}
