package dev.varve.internal.sql.execute;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Evaluator;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Partitions;
import dev.varve.internal.sql.runtime.Reservation;
import dev.varve.internal.sql.runtime.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY. Each worker aggregates into its own table. Small tables are merged into one; large ones hand their states
 * to {@link Partitions}, whose parts are merged in parallel as the output is read.
 */
final class HashAggregation {
    private static final int MOST_GROUPS_MERGED_DIRECTLY = 1 << 13;

    /** Below this many rows, an aggregate that shows the order of its rows runs on one core, to show the table's. */
    private static final int FEWEST_ROWS_OUT_OF_ORDER = 1 << 16;

    private static final int LARGEST_FIRST_GUESS = 1 << 16;

    private final Plan.Aggregate plan;
    private final Execution execution;
    private final List<DataType> keyTypes;
    private final Store store;

    HashAggregation(Plan.Aggregate plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        keyTypes = Expression.types(plan.keys());
        List<DataType> states = Lists.map(plan.calls(), call -> call.function().stateType());
        store = new Store(Lists.concat(keyTypes, states), execution, execution.counters(plan));
    }

    Morsels run(Morsels input) {
        Overflow overflow = new Overflow(0);
        Morsels source = keepsOrder() ? Morsels.of(1, unused -> Streams.flatten(input)) : input;
        List<Table> tables = Workers.drain(source, execution.cancellation(), () -> new Table(overflow, true));
        if (overflow.partitions != null) {
            tables.forEach(Table::flush);
            return overflow.merge();
        }
        Table merged = tables.isEmpty() ? new Table(overflow, true) : tables.get(0);
        for (Table other : tables.subList(Math.min(1, tables.size()), tables.size())) {
            merged.merge(other.contents(false));
        }
        Batch results = merged.contents(true);
        int pieces = (results.size() + Batch.TARGET_ROWS - 1) / Batch.TARGET_ROWS;
        return Morsels.of(
                pieces,
                i -> Morsel.just(
                        results.slice(i * Batch.TARGET_ROWS, Math.min(results.size(), (i + 1) * Batch.TARGET_ROWS))));
    }

    private boolean keepsOrder() {
        boolean matters = false;
        for (AggregateCall call : plan.calls()) {
            matters |= call.function().dependsOnOrder();
        }
        Plan below = plan.input();
        while (below instanceof Plan.Project || below instanceof Plan.Filter || below instanceof Plan.Generate) {
            below = below.inputs().get(0);
        }
        return matters && (below instanceof Plan.Sort || Plans.estimatedRows(below) < FEWEST_ROWS_OUT_OF_ORDER);
    }

    /** Where the tables of one level put what they cannot keep. */
    private final class Overflow {
        private final int level;
        private final AtomicInteger tableCount = new AtomicInteger();
        private @Nullable Partitions partitions;

        /** The one key to divide by, if any, so that each of its many values is looked up in only one part. */
        private int column;

        Overflow(int level) {
            this.level = level;
        }

        synchronized Partitions partitions(GroupTable first) {
            if (partitions == null) {
                column = level == 0 ? first.leadingColumn() : -1;
                partitions = new Partitions(store, level);
            }
            return partitions;
        }

        Morsels merge() {
            return Morsels.of(Partitions.COUNT, part -> {
                Overflow deeper = new Overflow(level + 1);
                List<Store.Chunk> chunks = requireNonNull(partitions).part(part);
                Table table = new Table(deeper, false);
                table.groups = new GroupTable(keyTypes, (int) Math.min(Store.rowsOf(chunks), LARGEST_FIRST_GUESS));
                Streams.drain(Store.read(chunks), table, execution.cancellation());
                if (deeper.partitions == null) {
                    table.reservation.close();
                    return Morsel.of(table.contents(true));
                }
                table.flush();
                return Streams.flatten(deeper.merge());
            });
        }
    }

    /** Groups and their states, fed either input rows or other tables' states. */
    private final class Table implements BatchSink {
        private final Overflow overflow;
        private final boolean takesRows;
        private final Reservation reservation = execution.reserve();
        private final Projection keys;
        private final List<Projection> arguments = new ArrayList<>();
        private final List<Evaluator> filters = new ArrayList<>();
        private final List<Accumulator> accumulators = new ArrayList<>();
        private GroupTable groups = new GroupTable(keyTypes);

        Table(Overflow overflow, boolean takesRows) {
            this.overflow = overflow;
            this.takesRows = takesRows;
            overflow.tableCount.incrementAndGet();
            List<Column> layout = plan.input().output();
            keys = new Projection(plan.keys(), layout);
            for (AggregateCall call : plan.calls()) {
                arguments.add(new Projection(call.arguments(), layout));
                filters.add(call.filter().compile(layout));
                accumulators.add(call.function().accumulators().get());
            }
        }

        @Override
        public void accept(Batch batch) {
            if (takesRows) {
                add(batch);
            } else {
                merge(batch);
            }
            long bytes = retainedBytes();
            boolean fits = reservation.resize(bytes) && bytes <= reservation.workerShare();
            // A part's table is let past the budget, or parts would be divided again whenever the others fill it.
            if (!fits
                    && (takesRows || bytes > reservation.workerShare())
                    && groups.size() > 1
                    && overflow.level <= Partitions.LAST_LEVEL) {
                flush();
            }
        }

        private void add(Batch batch) {
            int[] ids = groups.groups(keys.apply(batch));
            for (int i = 0; i < accumulators.size(); i++) {
                Accumulator accumulator = accumulators.get(i);
                accumulator.reserve(groups.size());
                if (plan.calls().get(i).isFiltered()) {
                    int[] rows = filters.get(i).select(batch);
                    accumulator.add(Rows.take(ids, rows), arguments.get(i).apply(batch.select(rows)));
                } else {
                    accumulator.add(ids, arguments.get(i).apply(batch));
                }
            }
        }

        void merge(Batch states) {
            int[] ids = groups.groups(states);
            for (int i = 0; i < accumulators.size(); i++) {
                accumulators.get(i).reserve(groups.size());
                accumulators.get(i).merge(ids, states.column(keyTypes.size() + i));
            }
        }

        @Override
        public void finish() {
            if (groups.size() > MOST_GROUPS_MERGED_DIRECTLY && overflow.tableCount.get() > 1) {
                flush();
            }
        }

        void flush() {
            Batch states = contents(false);
            long bytes = retainedBytes();
            Partitions partitions = overflow.partitions(groups);
            int[] hashes = groups.hashes(states, overflow.column);
            groups = new GroupTable(keyTypes);
            for (int i = 0; i < accumulators.size(); i++) {
                accumulators.set(
                        i, plan.calls().get(i).function().accumulators().get());
            }
            reservation.close();
            partitions.addShared(states, hashes, bytes);
        }

        Batch contents(boolean results) {
            int size = groups.size();
            Vector[] columns = new Vector[accumulators.size()];
            for (int i = 0; i < columns.length; i++) {
                accumulators.get(i).reserve(size);
                columns[i] = results
                        ? accumulators.get(i).results(size)
                        : accumulators.get(i).states(size);
            }
            return groups.keys().beside(new Batch(size, columns));
        }

        private long retainedBytes() {
            long bytes = groups.retainedBytes();
            for (Accumulator accumulator : accumulators) {
                bytes += accumulator.retainedBytes();
            }
            return bytes;
        }
    }
}
