package dev.varve.internal.columnar.vector;

import org.jspecify.annotations.Nullable;

/**
 * Arrays as ranges of one vector of elements. A map is an array of key and value structs. The elements may include
 * some that no range covers; {@link #compact()} drops those.
 */
public final class ArrayVector extends FlatVector {
    private final int[] starts;
    private final int[] lengths;
    private final Vector elements;

    public ArrayVector(int size, int[] starts, int[] lengths, Vector elements, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.starts = starts;
        this.lengths = lengths;
        this.elements = elements;
    }

    public int start(int row) {
        return starts[row];
    }

    /** Zero for a NULL row. */
    public int length(int row) {
        return isNull(row) ? 0 : lengths[row];
    }

    public int end(int row) {
        return starts[row] + length(row);
    }

    /** May be lazy, so that taking a few elements reads only those. */
    public Vector elements() {
        return elements;
    }

    /** The same ranges over other elements. */
    public ArrayVector withElements(Vector others) {
        return new ArrayVector(size(), starts, lengths, others, nulls());
    }

    /** The same arrays, with elements that hold exactly each row's values, one row after the other. */
    public ArrayVector compact() {
        int[] packed = new int[size()];
        int total = 0;
        boolean already = true;
        for (int row = 0; row < packed.length; row++) {
            packed[row] = total;
            already &= starts[row] == total;
            total = Math.addExact(total, length(row));
        }
        if (already && total == elements.size()) {
            return this;
        }
        int[] used = new int[total];
        for (int row = 0; row < packed.length; row++) {
            for (int i = 0, length = length(row); i < length; i++) {
                used[packed[row] + i] = starts[row] + i;
            }
        }
        return new ArrayVector(size(), packed, lengths, LazyVector.take(elements, used), nulls());
    }

    /** For each element of a compact vector, the row that it belongs to. */
    public int[] owners() {
        int[] owners = new int[elements.size()];
        for (int row = 0; row < size(); row++) {
            for (int i = starts[row], end = end(row); i < end; i++) {
                owners[i] = row;
            }
        }
        return owners;
    }

    @Override
    public ArrayVector take(int[] rows) {
        return new ArrayVector(
                rows.length, Rows.take(starts, rows), Rows.take(lengths, rows), elements, takeNulls(rows));
    }

    @Override
    public ArrayVector withNulls(boolean @Nullable [] nulls) {
        return new ArrayVector(size(), starts, lengths, elements, nulls);
    }

    @Override
    public long retainedBytes() {
        return 9L * starts.length + elements.retainedBytes();
    }
}
