package dev.varve.internal.columnar.vector;

import java.util.Arrays;

/** Selections: arrays of row numbers, of exactly the length that they use. */
public final class Rows {
    public static final int[] NONE = new int[0];

    private Rows() {}

    /** The rows from {@code from} up to but not including {@code to}. */
    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** {@code values[rows[i]]} for each i, which also composes two selections. */
    public static int[] take(int[] values, int[] rows) {
        int[] taken = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }

    /** The rows whose flag equals {@code wanted}. */
    public static int[] where(boolean[] flags, int size, boolean wanted) {
        int[] rows = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            rows[count] = row;
            count += flags[row] == wanted ? 1 : 0;
        }
        return trim(rows, count);
    }

    /** The rows below {@code size} that an ascending selection leaves out. */
    public static int[] complement(int[] rows, int size) {
        boolean[] selected = new boolean[size];
        for (int row : rows) {
            selected[row] = true;
        }
        return where(selected, size, false);
    }

    /** Sets an element of an array that is being filled, and returns the array, or a longer copy if it was full. */
    public static int[] set(int[] values, int index, int value) {
        int[] roomy = index < values.length ? values : Arrays.copyOf(values, 2 * index + 16);
        roomy[index] = value;
        return roomy;
    }

    public static int[] trim(int[] rows, int count) {
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }

    /** For a permutation, where each row went. */
    public static int[] invert(int[] permutation) {
        int[] positions = new int[permutation.length];
        for (int i = 0; i < positions.length; i++) {
            positions[permutation[i]] = i;
        }
        return positions;
    }
}
