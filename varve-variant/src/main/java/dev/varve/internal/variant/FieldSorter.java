package dev.varve.internal.variant;

import org.jspecify.annotations.Nullable;

/**
 * Sorts the fields of objects by key. Objects mostly repeat the keys of an earlier one, so orders are remembered, and
 * confirming one takes a single pass.
 *
 * <p>A field is a long with its key's handle in the high half.
 */
final class FieldSorter {
    private static final int SLOT_BITS = 7;
    private static final int MOST_FIELDS_REMEMBERED = 1024;

    private final KeyDictionary keys;

    /** Each order lists, sorted and without repeats, a handle in the high half and where it stood in the low. */
    private final long[] @Nullable [] orders = new long[1 << SLOT_BITS][];

    private long[] space = new long[0];

    FieldSorter(KeyDictionary keys) {
        this.keys = keys;
    }

    static int handle(long field) {
        return (int) (field >>> 32);
    }

    /** Sorts stably, and returns the handle of a key that is there twice, or -1. */
    int sort(long[] fields, int from, int count) {
        int sorted = 1;
        while (sorted < count && keys.precedes(handle(fields[from + sorted - 1]), handle(fields[from + sorted]))) {
            sorted++;
        }
        return sorted >= count ? -1 : rearrange(fields, from, count);
    }

    private int rearrange(long[] fields, int from, int count) {
        if (space.length < count) {
            space = new long[2 * count];
        }
        int hash =
                (handle(fields[from]) * 31 + handle(fields[from + count / 2])) * 31 + handle(fields[from + count - 1]);
        int slot = ((hash * 31 + count) * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
        long[] order = orders[slot];
        int repeated = -1;
        while (order == null || order.length != count || !arrange(order, fields, from)) {
            order = findOrder(fields, from, count);
            repeated = repeatedIn(order);
            orders[slot] = repeated < 0 && count <= MOST_FIELDS_REMEMBERED ? order : null;
        }
        return repeated;
    }

    /** Puts the fields in this order, if it is theirs. */
    private boolean arrange(long[] order, long[] fields, int from) {
        long differences = 0;
        for (int i = 0; i < order.length; i++) {
            long field = fields[from + (int) order[i]];
            differences |= field ^ order[i];
            space[i] = field;
        }
        if (handle(differences) == 0) {
            System.arraycopy(space, 0, fields, from, order.length);
        }
        return handle(differences) == 0;
    }

    /** A merge sort from the bottom up. */
    private long[] findOrder(long[] fields, int from, int count) {
        long[] order = new long[count];
        for (int i = 0; i < count; i++) {
            order[i] = (long) handle(fields[from + i]) << 32 | i;
        }
        for (int width = 1; width < count; width *= 2) {
            for (int start = 0; start + width < count; start += 2 * width) {
                merge(order, start, width, Math.min(count, start + 2 * width));
            }
        }
        return order;
    }

    private void merge(long[] order, int start, int width, int end) {
        System.arraycopy(order, start, space, 0, width);
        int left = 0;
        int right = start + width;
        for (int out = start; out < right; out++) {
            boolean takeRight = right < end && keys.precedes(handle(order[right]), handle(space[left]));
            order[out] = takeRight ? order[right++] : space[left++];
        }
    }

    private static int repeatedIn(long[] order) {
        for (int i = 1; i < order.length; i++) {
            if (handle(order[i]) == handle(order[i - 1])) {
                return handle(order[i]);
            }
        }
        return -1;
    }
}
