package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.RowIndex;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Partitions;
import dev.varve.internal.sql.runtime.Store;
import java.util.Collections;
import java.util.List;

/** Window functions. Rows are divided by the hash of PARTITION BY, and each part is sorted and evaluated on its own core. */
final class Windowing {
    private static final int MOST_ROWS_UNDIVIDED = 1 << 14;

    private final Plan.Window plan;
    private final Execution execution;
    private final List<Column> layout;
    private final List<Expression> partitionBy;
    private final List<SortKey> orderBy;
    private final Store store;

    /** Parts are much alike, so the last one says how large a table to start with. */
    private volatile int lastPartitionCount;

    Windowing(Plan.Window plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        layout = plan.input().output();
        partitionBy = plan.calls().getFirst().partitionBy();
        orderBy = plan.calls().getFirst().orderBy();
        store = new Store(Expression.types(layout), execution, execution.counters(plan));
    }

    Morsels run(Morsels rows) {
        Morsels input = plan.limit() == Long.MAX_VALUE ? rows : rows.map(morsel -> morsel.map(new Leaders(plan)::keep));
        if (!partitionBy.isEmpty() && Plans.estimatedRows(plan.input()) > MOST_ROWS_UNDIVIDED) {
            return divide(input, 0);
        }
        List<Store.Chunk> chunks = Streams.collect(input, store, execution.cancellation());
        return Morsels.of(1, _ -> evaluate(chunks, 0));
    }

    private Morsels divide(Morsels input, int level) {
        Partitions parts = new Partitions(store, level);
        Workers.drain(
                input,
                execution.cancellation(),
                () -> parts.writer(new Projection(partitionBy, layout)::apply, Expression.types(partitionBy)));
        return Morsels.of(Partitions.COUNT, part -> evaluate(parts.part(part), level + 1));
    }

    private Morsel evaluate(List<Store.Chunk> chunks, int level) {
        if (chunks.isEmpty()) {
            return () -> null;
        }
        if (Store.bytesOf(chunks) > store.workerShare() / 2
                && !partitionBy.isEmpty()
                && level <= Partitions.LAST_LEVEL) {
            return Morsel.inOrder(divide(Store.read(chunks), level));
        }
        Batch rows = store.concatenate(Store.takeAll(chunks), DictionaryVector::concatenate);
        RowIndex index = new RowIndex(
                new Projection(partitionBy, layout).apply(rows),
                Expression.types(partitionBy),
                Collections.nCopies(partitionBy.size(), true),
                Math.min(rows.size(), lastPartitionCount + lastPartitionCount / 8));
        lastPartitionCount = index.bucketCount();
        Buckets partitions = index.buckets();
        SortColumn[] keys = SortKey.columns(orderBy, new Projection(SortKey.expressions(orderBy), layout).apply(rows));
        new RowSorter(keys, partitions.rows()).sortEach(partitions, index.bucketCount());
        Batch sorted = partitionBy.isEmpty() && orderBy.isEmpty() ? rows : rows.select(partitions.rows());
        WindowOrder order = new WindowOrder(partitions, index.bucketCount(), keys);
        Vector[] results = new Vector[plan.calls().size()];
        for (int i = 0; i < results.length; i++) {
            execution.cancellation().check();
            WindowCall call = plan.calls().get(i);
            results[i] = call.function()
                    .evaluate(
                            order.places(
                                    call.frame(), value -> value.compile(layout).evaluate(sorted)),
                            new Projection(call.arguments(), layout).apply(sorted));
        }
        return Morsel.of(sorted.beside(new Batch(rows.size(), results)));
    }
}
