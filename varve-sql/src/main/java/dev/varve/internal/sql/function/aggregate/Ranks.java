package dev.varve.internal.sql.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/** The values of lists by their rank, which counts from zero. The lists hold no NULL. */
interface Ranks {
    int DIGIT_BITS = 11;
    int MOST_SORTED = 64;

    /** Up to this many ranks of a list, finding each alone is quicker than sorting the list. */
    int MOST_SELECTED = 4;

    Object value(int list, int rank);

    /** For a caller that will ask for about {@code wanted} ranks of each list. */
    static Ranks of(ArrayVector lists, Vector values, DataType type, boolean descending, int wanted) {
        FlatVector keys = Keys.of(values, type);
        if (keys instanceof LongVector longs && wanted <= MOST_SELECTED) {
            return (list, rank) -> {
                int ascending = descending ? lists.length(list) - 1 - rank : rank;
                long key = select(longs.values(), lists.start(list), lists.end(list), ascending);
                int at = lists.start(list);
                while (longs.get(at) != key) {
                    at++;
                }
                return requireNonNull(Values.get(values, at, type));
            };
        }
        int[] order = RowSorter.orderEach(lists, new SortColumn(keys, descending, true));
        return (list, rank) -> requireNonNull(Values.get(values, order[lists.start(list) + rank], type));
    }

    /**
     * The value that would be at {@code rank} if the range were sorted. Each pass counts the values by their leading bits
     * and keeps those around the rank, so no input makes it slow.
     */
    private static long select(long[] values, int from, int to, int rank) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        if (least == greatest) {
            return least;
        } else if (to - from <= MOST_SORTED) {
            long[] few = Arrays.copyOfRange(values, from, to);
            Arrays.sort(few);
            return few[rank];
        }
        int bits = Math.min(DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - bits);
        int[] counts = new int[1 << bits];
        for (int i = from; i < to; i++) {
            counts[(int) ((values[i] - least) >>> shift)]++;
        }
        int digit = 0;
        int rest = rank;
        while (rest >= counts[digit]) {
            rest -= counts[digit++];
        }
        long[] kept = new long[counts[digit]];
        for (int i = from, count = 0; count < kept.length; i++) {
            kept[count] = values[i];
            count += (values[i] - least) >>> shift == digit ? 1 : 0;
        }
        return select(kept, 0, kept.length, rest);
    }
}
