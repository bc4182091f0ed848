package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** Numbers the distinct values within each of some groups, all in one series from zero, as they first appear. */
public final class GroupValues {
    private final ColumnCodes values;
    private final Pairs pairs = new Pairs(0);

    public GroupValues(DataType type) {
        values = new ColumnCodes(type, 0);
    }

    /** The number of each row's group and value. */
    public int[] number(int[] groups, int groupCount, Vector column) {
        int[] numbers = Arrays.copyOf(groups, column.size());
        int[] codes = values.codes(column);
        pairs.combine(numbers.length, numbers, groupCount, codes, values.size());
        return numbers;
    }

    public int size() {
        return pairs.interner.size();
    }

    /** The groups, by number. */
    public int[] owners() {
        return halves(Integer.SIZE);
    }

    /** The values, by number. */
    public Vector values() {
        return values.values().take(halves(0));
    }

    private int[] halves(int shift) {
        long[] both = pairs.interner.values().values();
        int[] halves = new int[size()];
        for (int i = 0; i < halves.length; i++) {
            halves[i] = (int) (both[i] >> shift);
        }
        return halves;
    }

    public long retainedBytes() {
        return values.retainedBytes() + pairs.interner.retainedBytes();
    }
}
