package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.variant.Inline;

/** One sort key: its values in key form, and their direction. */
public record SortColumn(FlatVector keys, boolean descending, boolean nullsFirst) {
    @Inline
    public int compare(int row, SortColumn other, int otherRow) {
        boolean isNull = keys.isNull(row);
        boolean otherIsNull = other.keys.isNull(otherRow);
        if (isNull || otherIsNull) {
            return isNull == otherIsNull ? 0 : isNull == nullsFirst ? -1 : 1;
        }
        int order = Keys.compare(keys, row, other.keys, otherRow);
        return descending ? -order : order;
    }

    /** Lists the rows that sort no later than the first of {@code bound}, and returns their number. */
    public int notAfter(SortColumn bound, int[] rows) {
        int count = 0;
        if (keys instanceof LongVector longs && keys.nulls() == null && !bound.keys.isNull(0)) {
            long flip = descending ? -1 : 0;
            long last = bound.keys.asLongs().get(0) ^ flip;
            for (int row = 0; row < rows.length; row++) {
                if ((longs.get(row) ^ flip) <= last) {
                    rows[count++] = row;
                }
            }
            return count;
        }
        for (int row = 0; row < rows.length; row++) {
            rows[count] = row;
            count += compare(row, bound, 0) <= 0 ? 1 : 0;
        }
        return count;
    }

    /** Compares two rows by the keys from {@code first} on. */
    @Inline
    public static int compare(SortColumn[] left, int leftRow, SortColumn[] right, int rightRow, int first) {
        int order = 0;
        for (int key = first; order == 0 && key < left.length; key++) {
            order = left[key].compare(leftRow, right[key], rightRow);
        }
        return order;
    }
}
