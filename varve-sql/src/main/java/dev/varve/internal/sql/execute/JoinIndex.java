package dev.varve.internal.sql.execute;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.RowIndex;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.Extremes;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the right rows that each left row of a join may match: those with its keys and, where those are many, within its
 * bounds. Any number of threads can search it.
 */
final class JoinIndex {
    /** With more rows than this to a key, ruling some out costs less than testing them all. */
    private static final int MOST_ROWS_TESTED = 16;

    private static final long BYTES_PER_BOUND = 32;

    private final JoinKeys keys;
    private final @Nullable Extremes extremes;
    private final RowIndex index;
    private final List<JoinBound> bounds = new ArrayList<>();

    /** For each left row, a run of {@code rows}. */
    record Candidates(int[] rows, int[] starts, int[] ends) {}

    JoinIndex(Batch rows, List<Column> layout, JoinKeys keys, @Nullable Extremes extremes) {
        this.keys = keys;
        this.extremes = extremes;
        index = new RowIndex(
                new Projection(keys.right(), layout).apply(rows),
                Expression.types(keys.right()),
                keys.nullsMatch(),
                rows.size());
        if (!keys.bounds().isEmpty() && (extremes != null || isCrowded()) && canAfford(rows, List.of(keys))) {
            try {
                sort(new Projection(Lists.map(keys.bounds(), JoinKeys.Bound::right), layout).apply(rows));
            } catch (VarveException perhapsOfARowThatNeverGetsThere) {
                // The condition tests the bounds in any case.
            }
        }
    }

    /** For indexes that only save time. A join without keys cannot spill, so the heap sets their limit. */
    static boolean canAfford(Batch rows, List<JoinKeys> indexes) {
        long bytes = 0;
        for (JoinKeys keys : indexes) {
            bytes += RowIndex.estimatedBytes(rows.size(), keys.left().size())
                    + BYTES_PER_BOUND * rows.size() * keys.bounds().size();
        }
        return bytes <= Runtime.getRuntime().maxMemory() / 4;
    }

    private void sort(Batch values) {
        SortColumn[] orders = new SortColumn[values.columnCount()];
        Arrays.setAll(orders, i -> JoinBound.order(keys.bounds().get(i), values.column(i)));
        new RowSorter(Arrays.copyOf(orders, 1), index.buckets().rows()).sortEach(index.buckets(), index.bucketCount());
        for (int i = 0; i < orders.length; i++) {
            bounds.add(new JoinBound(keys.bounds().get(i), orders[i], index));
        }
    }

    JoinKeys keys() {
        return keys;
    }

    boolean isCrowded() {
        return index.crowding() > MOST_ROWS_TESTED;
    }

    /** From the left rows' values for the keys, and for the bounds. */
    Candidates search(Batch keyValues, Batch boundValues) {
        Buckets buckets = index.buckets();
        int[] starts = index.find(keyValues);
        int[] ends = new int[starts.length];
        for (int row = 0; row < starts.length; row++) {
            // For a key that is missing, both are zero.
            ends[row] = buckets.end(starts[row]);
            starts[row] = buckets.start(Math.max(0, starts[row]));
        }
        try {
            for (int i = 0; i < bounds.size(); i++) {
                bounds.get(i).narrow(boundValues.column(i), starts, ends);
            }
            if (extremes != null && !bounds.isEmpty()) {
                bounds.getFirst().keep(extremes, starts, ends);
            }
        } catch (VarveException perhapsOfARowThatNeverGetsThere) {
            // The condition tests the bounds in any case.
        }
        return new Candidates(buckets.rows(), starts, ends);
    }
}
