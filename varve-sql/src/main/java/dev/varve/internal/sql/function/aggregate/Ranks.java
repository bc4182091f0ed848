package dev.varve.internal.sql.function.aggregate;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of lists by their rank, which counts from zero. The lists hold no NULL, and equal values keep their order. */
final class Ranks {
    private static final int DIGIT_BITS = 11;
    private static final int MOST_SORTED = 64;

    /** Up to this many ranks of a list, finding each alone is quicker than sorting the list. */
    private static final int MOST_SELECTED = 4;

    private final ArrayVector lists;
    private final DataType type;
    private final Vector values;
    private final SortColumn keys;
    private final int @Nullable [] order;

    /** For a caller that will ask for about {@code wanted} ranks of each list. */
    Ranks(ArrayVector lists, DataType type, boolean descending, int wanted) {
        this.lists = lists;
        this.type = type;
        values = lists.elements().flat();
        keys = new SortColumn(Keys.of(values, type), descending, true);
        order = keys.keys() instanceof LongVector && wanted <= MOST_SELECTED ? null : RowSorter.orderEach(lists, keys);
    }

    Object value(int list, int rank) {
        int position = order != null ? order[lists.start(list) + rank] : find(lists.start(list), lists.end(list), rank);
        return requireNonNull(Values.get(values, position, type));
    }

    private int find(int from, int to, int rank) {
        long[] longs = keys.keys().asLongs().values();
        long key = select(longs, from, to, keys.descending() ? to - from - 1 - rank : rank);
        long flip = keys.descending() ? -1 : 0;
        // Only the two zeros are different values with one key.
        int amongEquals = key == 0 ? rank : 0;
        for (int i = from; i < to && key == 0; i++) {
            amongEquals -= (longs[i] ^ flip) < (key ^ flip) ? 1 : 0;
        }
        int at = from;
        for (; longs[at] != key || amongEquals > 0; at++) {
            amongEquals -= longs[at] == key ? 1 : 0;
        }
        return at;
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
