package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.vector.FlatVector;

/** One sort key: its values in key form, and their direction. */
public record SortColumn(FlatVector keys, boolean descending, boolean nullsFirst) {
    public int compare(int row, SortColumn other, int otherRow) {
        boolean isNull = keys.isNull(row);
        boolean otherIsNull = other.keys.isNull(otherRow);
        if (isNull || otherIsNull) {
            return isNull == otherIsNull ? 0 : isNull == nullsFirst ? -1 : 1;
        }
        int order = Keys.compare(keys, row, other.keys, otherRow);
        return descending ? -order : order;
    }

    /** Compares two rows by the keys from {@code first} on. */
    public static int compare(SortColumn[] left, int leftRow, SortColumn[] right, int rightRow, int first) {
        int order = 0;
        for (int key = first; order == 0 && key < left.length; key++) {
            order = left[key].compare(leftRow, right[key], rightRow);
        }
        return order;
    }
}
