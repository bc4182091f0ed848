package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.plan.Plan;

/**
 * Keeps the rows of each batch that are among the first of their partition in that batch, for a window that needs no
 * others. The rest are never stored, and their other columns never read. It is for one thread.
 */
final class Leaders {
    /** Where a batch has few rows of each partition, there is nothing to gain. */
    private static final int MOST_VAIN_BATCHES = 2;

    private final WindowCall call;
    private final long limit;
    private final Projection partitionValues;
    private final Projection orderValues;
    private int vainBatches;

    Leaders(Plan.Window plan) {
        call = plan.calls().getFirst();
        limit = plan.limit();
        partitionValues = new Projection(call.partitionBy(), plan.input().output());
        orderValues =
                new Projection(SortKey.expressions(call.orderBy()), plan.input().output());
    }

    Batch keep(Batch batch) {
        int size = batch.size();
        if (vainBatches == MOST_VAIN_BATCHES || limit > size / 2) {
            return batch;
        }
        GroupTable groups = new GroupTable(Expression.types(call.partitionBy()));
        Buckets partitions = Buckets.of(groups.groups(partitionValues.apply(batch)), size, groups.size());
        Batch kept = limit * groups.size() > size / 2
                ? batch
                : Selections.keep(batch, leaders(batch, partitions, groups.size()));
        vainBatches = kept.size() > size / 2 ? vainBatches + 1 : 0;
        return kept;
    }

    private int[] leaders(Batch batch, Buckets partitions, int partitionCount) {
        SortColumn[] keys = SortKey.columns(call.orderBy(), orderValues.apply(batch));
        int[] rows = partitions.rows();
        new RowSorter(keys, rows).sortEach(partitions, partitionCount);
        boolean[] leads = new boolean[rows.length];
        for (int partition = 0; partition < partitionCount; partition++) {
            int first = partitions.start(partition);
            for (int at = first;
                    at < partitions.end(partition)
                            && (at - first < limit || SortColumn.compare(keys, rows[at - 1], keys, rows[at], 0) == 0);
                    at++) {
                leads[rows[at]] = true;
            }
        }
        return Rows.where(leads, leads.length, true);
    }
}
