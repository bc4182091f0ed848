package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** Builds an {@link ArrayVector}: append to {@link #elements()}, then call {@link #endArray()}. */
public final class ArrayBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int arrayStart;
    private int[] starts;
    private int[] lengths;

    public ArrayBuilder(VectorBuilder elements, int capacity) {
        super(capacity);
        this.elements = elements;
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endArray() {
        int row = next();
        starts[row] = arrayStart;
        lengths[row] = elements.size() - arrayStart;
        arrayStart = elements.size();
    }

    @Override
    void fillNull(int row) {
        arrayStart = elements.size();
        starts[row] = arrayStart;
    }

    @Override
    void appendPresent(Vector source, int row) {
        ArrayVector arrays = (ArrayVector) source;
        Vector from = arrays.elements().load();
        for (int i = arrays.start(row), end = arrays.end(row); i < end; i++) {
            elements.append(from, i);
        }
        endArray();
    }

    @Override
    void copyAll(Vector source, int first) {
        ArrayVector arrays = ((ArrayVector) source).compact();
        for (int row = 0; row < arrays.size(); row++) {
            starts[first + row] = arrayStart + arrays.start(row);
            lengths[first + row] = arrays.length(row);
        }
        elements.appendAll(arrays.elements());
        arrayStart = elements.size();
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    public ArrayVector build() {
        return new ArrayVector(size, starts, lengths, elements.build(), nulls());
    }

    @Override
    public long retainedBytes() {
        return 9L * capacity + elements.retainedBytes();
    }
}
