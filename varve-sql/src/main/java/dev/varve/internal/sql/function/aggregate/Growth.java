package dev.varve.internal.sql.function.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The growth of per-group arrays. */
final class Growth {
    private Growth() {}

    /** The length for an array that must hold {@code needed} groups. */
    static int length(int current, int needed) {
        return Math.max(needed, 2 * current + 16);
    }

    static long[] fit(long[] values, int needed) {
        return needed <= values.length ? values : Arrays.copyOf(values, length(values.length, needed));
    }

    static double[] fit(double[] values, int needed) {
        return needed <= values.length ? values : Arrays.copyOf(values, length(values.length, needed));
    }

    /** The flags of the groups that no value was added to. */
    static boolean @Nullable [] empty(long[] counts, int groupCount) {
        boolean[] empty = new boolean[groupCount];
        boolean any = false;
        for (int group = 0; group < groupCount; group++) {
            empty[group] = counts[group] == 0;
            any |= empty[group];
        }
        return any ? empty : null;
    }
}
