package dev.varve.internal.columnar.vector;

import java.util.Arrays;

/** Some rows as one vector per column. Columns may be lazy; selecting rows never reads one. */
public final class Batch {
    /** The size that sources aim for: small enough that a few columns stay in a core's cache. */
    public static final int TARGET_ROWS = 4096;

    private final int size;
    private final Vector[] columns;

    public Batch(int size, Vector... columns) {
        this.size = size;
        this.columns = columns;
    }

    public int size() {
        return size;
    }

    public int columnCount() {
        return columns.length;
    }

    /** The column, read if it was lazy. */
    public Vector column(int index) {
        return columns[index].load();
    }

    /** The column as it stands, to pass on without reading it. */
    public Vector lazyColumn(int index) {
        return columns[index];
    }

    /** The given rows, in that order. They may repeat. */
    public Batch select(int[] rows) {
        return new Batch(rows.length, LazyVector.takeAll(columns, rows));
    }

    public Batch slice(int from, int to) {
        return to - from == size ? this : select(Rows.range(from, to));
    }

    /** The columns at the given positions. */
    public Batch project(int[] positions) {
        Vector[] chosen = new Vector[positions.length];
        for (int i = 0; i < chosen.length; i++) {
            chosen[i] = columns[positions[i]];
        }
        return new Batch(size, chosen);
    }

    /** This batch's columns, then the other's. */
    public Batch beside(Batch other) {
        Vector[] both = Arrays.copyOf(columns, columns.length + other.columns.length);
        System.arraycopy(other.columns, 0, both, columns.length, other.columns.length);
        return new Batch(size, both);
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
