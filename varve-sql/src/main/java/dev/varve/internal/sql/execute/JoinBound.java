package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.RowIndex;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.plan.Extremes;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.variant.Inline;

/**
 * Narrows a run of a join's right rows to those from the first to the last that can pass an inequality. The best value
 * so far only gets better, from either end of a bucket, so both are found by bisection. How much that rules out depends
 * on how well the values follow the bucket's order, as the ends of intervals follow their starts.
 */
final class JoinBound {
    private final JoinKeys.Bound bound;
    private final SortColumn bestUpTo;
    private final SortColumn bestFrom;

    JoinBound(JoinKeys.Bound bound, SortColumn values, RowIndex index) {
        this.bound = bound;
        Buckets buckets = index.buckets();
        int[] upTo = buckets.rows().clone();
        int[] from = buckets.rows().clone();
        for (int bucket = 0; bucket < index.bucketCount(); bucket++) {
            int last = buckets.end(bucket) - 1;
            for (int step = 1, first = buckets.start(bucket); step <= last - first; step++) {
                upTo[first + step] = better(values, upTo[first + step - 1], upTo[first + step]);
                from[last - step] = better(values, from[last - step + 1], from[last - step]);
            }
        }
        bestUpTo = order(bound, values.keys().take(upTo));
        bestFrom = order(bound, values.keys().take(from));
    }

    /** The order in which a right value passes if it comes before the left one. */
    static SortColumn order(JoinKeys.Bound bound, Vector values) {
        FlatVector keys = Keys.of(values, bound.right().type());
        return new SortColumn(keys, bound.isAbove(), false);
    }

    private static int better(SortColumn values, int row, int other) {
        return values.compare(row, values, other) <= 0 ? row : other;
    }

    /** Moves each left row's start and end, which lie in one bucket, towards each other. */
    void narrow(Vector leftValues, int[] starts, int[] ends) {
        SortColumn left = order(bound, leftValues);
        for (int row = 0; row < starts.length; row++) {
            if (left.keys().isNull(row)) {
                ends[row] = starts[row];
            }
            if (starts[row] < ends[row] && !passes(bestUpTo, starts[row], left, row)) {
                starts[row] = first(true, bestUpTo, starts[row], ends[row], left, row);
            }
            if (starts[row] < ends[row] && !passes(bestFrom, ends[row] - 1, left, row)) {
                ends[row] = first(false, bestFrom, starts[row], ends[row], left, row);
            }
        }
    }

    /**
     * Cuts each run down to its extremes. The buckets must be in this bound's order, so that the best value from a position
     * on is its own, and every row of a run must match.
     */
    void keep(Extremes extremes, int[] starts, int[] ends) {
        for (int row = 0; row < starts.length; row++) {
            if (ends[row] - starts[row] <= extremes.count()) {
                continue;
            }
            if (extremes.greatest() == bound.isAbove()) {
                int end = starts[row] + (int) extremes.count();
                while (end < ends[row] && tiesWithPrevious(end)) {
                    end++;
                }
                ends[row] = end;
            } else {
                int start = ends[row] - (int) extremes.count();
                while (start > starts[row] && tiesWithPrevious(start)) {
                    start--;
                }
                starts[row] = start;
            }
        }
    }

    private boolean tiesWithPrevious(int position) {
        return bestFrom.compare(position, bestFrom, position - 1) == 0;
    }

    /** The first position that passes, or that fails; {@code to} if there is none. */
    private int first(boolean passing, SortColumn best, int from, int to, SortColumn left, int row) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (passes(best, middle, left, row) == passing) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    @Inline
    private boolean passes(SortColumn best, int position, SortColumn left, int row) {
        return best.compare(position, left, row) < (bound.isStrict() ? 0 : 1);
    }
}
