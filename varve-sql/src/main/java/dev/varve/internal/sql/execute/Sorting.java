package dev.varve.internal.sql.execute;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Reservation;
import dev.varve.internal.sql.runtime.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * ORDER BY. Each worker sorts runs as large as its memory allows, and {@link RunMerge} merges them. With a small limit
 * a worker keeps only its best rows, and reads the other columns only for rows that beat the worst of those.
 *
 * <p>Stored rows end with their place in the input, as a last key, so that ties come out the same in every run.
 */
final class Sorting {
    private static final int LARGEST_TOP = 1 << 16;
    private static final int MOST_CANDIDATES_PER_PLACE = 8;
    private static final int CHUNK_BYTES = 1 << 20;

    private final Plan.Sort plan;
    private final Execution execution;
    private final List<Column> layout;
    private final List<SortKey> keys;
    private final Store store;

    Sorting(Plan.Sort plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        Column place = new Column("place", BIGINT);
        layout = Lists.concat(plan.output(), List.of(place));
        keys = Lists.concat(plan.keys(), List.of(new SortKey(place, false, true)));
        store = new Store(Expression.types(layout), execution, execution.counters(plan));
    }

    Morsels run(Morsels input) {
        List<List<Store.Chunk>> runs = new ArrayList<>();
        for (Sorter sorter : Workers.drain(input, execution.cancellation(), Sorter::new)) {
            runs.addAll(sorter.runs);
        }
        Morsels sorted = runs.size() == 1 ? Store.read(runs.getFirst()) : new RunMerge(runs, store, this::keysOf);
        int[] visible = Rows.range(0, plan.output().size());
        return sorted.map(morsel -> morsel.map(batch -> batch.project(visible)));
    }

    private SortColumn[] keysOf(Batch rows) {
        return SortKey.columns(keys, new Projection(SortKey.expressions(keys), layout).apply(rows));
    }

    private final class Sorter implements BatchSink {
        private final List<List<Store.Chunk>> runs = new ArrayList<>();
        private final Reservation reservation = execution.reserve();
        private final Projection firstKey =
                new Projection(List.of(keys.getFirst().expression()), layout);
        private StructBuilder buffer = store.newBuilder(16);
        private long place;

        /** The keys of the last row that can still be among the first {@code limit}. */
        private SortColumn @Nullable [] bound;

        @Override
        public void startMorsel(int ordinal) {
            place = (long) ordinal << 36;
        }

        @Override
        public void accept(Batch input) {
            long first = place;
            place += input.size();
            Batch batch = input.beside(new Batch(input.size(), new LazyVector(input.size(), rows -> {
                long[] places = new long[rows == null ? input.size() : rows.length];
                for (int i = 0; i < places.length; i++) {
                    places[i] = first + (rows == null ? i : rows[i]);
                }
                return LongVector.of(places);
            })));
            if (plan.limit() <= LARGEST_TOP) {
                Batch candidates = beating(batch);
                if (candidates.size() > MOST_CANDIDATES_PER_PLACE * plan.limit()) {
                    // Rows often come in the opposite order, as for the latest events, and the last few then rule out
                    // the others.
                    int rest = candidates.size() - 2 * (int) plan.limit();
                    keepBest(candidates.slice(rest, candidates.size()));
                    candidates = beating(candidates.slice(0, rest));
                }
                keepBest(candidates);
            } else {
                buffer.appendRows(batch);
            }
            // Twice, since sorting a run copies it.
            long bytes = 2 * buffer.retainedBytes();
            if (!reservation.resize(bytes) || bytes > 2 * reservation.workerShare()) {
                finish();
            }
        }

        /** Most rows lose on the first key alone, so the later keys are read only for the others. */
        private Batch beating(Batch batch) {
            SortColumn[] worst = bound;
            if (worst == null) {
                return batch;
            }
            SortColumn leading = SortKey.columns(keys.subList(0, 1), firstKey.apply(batch))[0];
            int[] rows = new int[batch.size()];
            int count = leading.notAfter(worst[0], rows);
            Batch close = batch.select(Arrays.copyOf(rows, count));
            SortColumn[] all = count == 0 ? worst : keysOf(close);
            count = 0;

            for (int row = 0; row < close.size(); row++) {
                rows[count] = row;
                count += SortColumn.compare(all, row, worst, 0, 0) < 0 ? 1 : 0;
            }
            return close.select(Rows.trim(rows, count));
        }

        private void keepBest(Batch candidates) {
            if (candidates.size() > 0) {
                buffer.appendRows(candidates.size() > plan.limit() ? best(candidates) : candidates);
            }
            if (buffer.size() >= (bound == null ? plan.limit() : 2 * plan.limit())) {
                Batch best = best(buffer.buildRows());
                buffer = store.newBuilder(2 * best.size());
                buffer.appendRows(best);
                bound = keysOf(best.select(new int[] {best.size() - 1}));
            }
        }

        private Batch best(Batch rows) {
            int[] order = RowSorter.order(keysOf(rows), rows.size());
            return rows.select(Rows.trim(order, (int) Math.min(order.length, plan.limit())));
        }

        /** Ends the run. */
        @Override
        public void finish() {
            if (buffer.size() == 0) {
                return;
            }
            Batch sorted = best(buffer.buildRows());
            int step = (int) Math.max(
                    1, Math.min(Batch.TARGET_ROWS, (long) CHUNK_BYTES * buffer.size() / buffer.retainedBytes()));
            List<Store.Chunk> run = new ArrayList<>();
            for (int from = 0; from < sorted.size(); from += step) {
                execution.cancellation().check();
                run.add(store.copy(0, List.of(sorted.slice(from, Math.min(sorted.size(), from + step)))));
            }
            runs.add(run);
            buffer = store.newBuilder(16);
            reservation.close();
        }
    }
}
