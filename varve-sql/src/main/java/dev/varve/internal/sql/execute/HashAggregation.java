package dev.varve.internal.sql.execute;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Partitions;
import dev.varve.internal.sql.runtime.Reservation;
import dev.varve.internal.sql.runtime.Store;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * GROUP BY. Each worker aggregates into its own table. Small tables are merged into one; large ones hand their states
 * to {@link Partitions}, whose parts are merged in parallel as the output is read.
 *
 * <p>A table that outgrows the processor's cache while most rows still make new groups costs more than it saves. Its
 * worker then hands over the rows themselves, to be aggregated in their part's small table: up to a bound, or all of
 * them if their order shows.
 */
final class HashAggregation {
    private static final int MOST_GROUPS_MERGED_DIRECTLY = 1 << 13;
    private static final int MOST_GROUPS_IN_CACHE = 1 << 15;

    /** Below this many rows, an aggregate that shows the order of its rows runs on one core, to show the table's. */
    private static final int FEWEST_ROWS_OUT_OF_ORDER = 1 << 16;

    private final Plan.Aggregate plan;
    private final Execution execution;
    private final List<Expression> inputs;
    private final Store stateStore;
    private final Store rowStore;
    private final boolean dependsOnOrder;

    /** False if storing a row would evaluate or assemble something that aggregating it might not. */
    private final boolean canHandOverRows;

    private final long enoughGroups;
    private volatile boolean hasEnough;

    /** It stops reading once one worker has {@code enoughGroups}. That would cut aggregates short, so it is for DISTINCT. */
    HashAggregation(Plan.Aggregate plan, Execution execution, long enoughGroups) {
        this.enoughGroups = enoughGroups;
        this.plan = plan;
        this.execution = execution;
        inputs = GroupStates.inputs(plan);
        List<DataType> states = Expression.types(plan.keys());
        boolean ordered = false;
        boolean plain = true;
        for (AggregateCall call : plan.calls()) {
            states.add(call.function().stateType());
            ordered |= call.function().dependsOnOrder();
            plain &= canStoreArguments(call);
        }
        dependsOnOrder = ordered;
        canHandOverRows = plain && !keepsOrder();
        stateStore = new Store(states, execution, execution.counters(plan));
        rowStore = new Store(Expression.types(inputs), execution, execution.counters(plan));
    }

    /** {@code first}, {@code max_by} and their like evaluate their first argument only for a row that wins. */
    private static boolean canStoreArguments(AggregateCall call) {
        AggregateFunction function = call.function();
        boolean picks = call.arguments().size() > 1
                || (function.dependsOnOrder() && !function.accumulators().get().keepsEveryRow());
        return !call.isFiltered() && (!picks || isSafeToStore(call.arguments().getFirst()));
    }

    private static boolean isSafeToStore(Expression value) {
        return !value.type().isNested()
                && value.type() != Primitive.VARIANT
                && (value instanceof Column
                        || (value instanceof Extract path && !path.canFail() && path.source() instanceof Column));
    }

    Morsels run(Morsels input) {
        Overflow overflow = new Overflow(0);
        Morsels source = keepsOrder() ? Morsels.of(1, _ -> Morsel.inOrder(input)) : input;
        // With enough groups, each morsel ends at once and no other is opened.
        Morsels needed = source.map(morsel -> () -> hasEnough ? null : morsel.next());
        List<Worker> workers = Workers.drain(
                () -> hasEnough ? null : needed.next(), execution.cancellation(), () -> new Worker(overflow));
        if (overflow.isUsed) {
            workers.forEach(worker -> worker.table.flush());
            return overflow.merge();
        }
        GroupStates merged = workers.isEmpty() ? new GroupStates(plan) : workers.getFirst().table.states;
        for (int i = 1; i < workers.size(); i++) {
            merged.merge(workers.get(i).table.states.contents(false));
        }
        Batch results = merged.contents(true);
        int step = 4 * Batch.TARGET_ROWS;
        return Morsels.of(
                Math.ceilDiv(results.size(), step),
                i -> Morsel.of(results.slice(i * step, Math.min(results.size(), (i + 1) * step))));
    }

    private boolean keepsOrder() {
        Plan below = plan.input();
        while (below instanceof Plan.Project
                || below instanceof Plan.Filter
                || below instanceof Plan.Generate
                || below instanceof Plan.Expand) {
            below = below.inputs().get(0);
        }
        return dependsOnOrder && (below instanceof Plan.Sort || Plans.estimatedRows(below) < FEWEST_ROWS_OUT_OF_ORDER);
    }

    /** Where the tables of one level put what they do not keep. */
    private final class Overflow {
        private final int level;
        private final Partitions states;
        private final Partitions rows;
        private final AtomicInteger workerCount = new AtomicInteger();
        private boolean isUsed;

        /** The one key to divide by, or -1 for all. With one, each of its many values is looked up in only one part. */
        private int column;

        Overflow(int level) {
            this.level = level;
            states = new Partitions(stateStore, level);
            rows = new Partitions(rowStore, level);
        }

        /** The first table to arrive chooses the key to divide by. */
        synchronized int open(GroupTable groups) {
            if (!isUsed) {
                isUsed = true;
                column = level == 0 ? groups.leadingColumn() : -1;
            }
            return column;
        }

        Partitions.Writer rowWriter() {
            int[] keys = column < 0 ? Rows.range(0, plan.keys().size()) : new int[] {column};
            List<DataType> types = rowStore.types().subList(keys[0], keys[0] + keys.length);
            return rows.writer(batch -> batch.project(keys), types);
        }

        Morsels merge() {
            AtomicReference<int[]> expectedSizes = new AtomicReference<>(Rows.NONE);
            return Morsels.of(Partitions.COUNT, part -> {
                // Parts are much alike, so the last one says how large a table to start with.
                Table table = new Table(new Overflow(level + 1), requireNonNull(expectedSizes.get()));
                feed(states.part(part), table, true);
                feed(rows.part(part), table, false);
                int[] sizes = table.states.groups().sizes();
                for (int i = 0; i < sizes.length; i++) {
                    sizes[i] = Math.min(sizes[i] + sizes[i] / 8, 1 << 16);
                }
                expectedSizes.set(sizes);
                if (table.overflow.isUsed) {
                    table.flush();
                    return Morsel.inOrder(table.overflow.merge());
                }
                table.reservation.close();
                return Morsel.of(table.states.contents(true));
            });
        }

        private void feed(List<Store.Chunk> chunks, Table table, boolean areStates) {
            Morsel batches = Morsel.inOrder(Store.read(chunks));
            for (Batch batch; (batch = batches.next()) != null; ) {
                execution.cancellation().check();
                if (areStates) {
                    table.states.merge(batch);
                } else {
                    table.states.add(batch);
                }
                table.keepWithinBudget();
            }
        }
    }

    /** Group states that go to the overflow when they outgrow their memory. */
    private final class Table {
        private final Overflow overflow;
        private final Reservation reservation = execution.reserve();
        private GroupStates states;

        Table(Overflow overflow, int... expectedSizes) {
            this.overflow = overflow;
            states = new GroupStates(plan, expectedSizes);
        }

        void keepWithinBudget() {
            long bytes = states.retainedBytes();
            // A part's table is let past the budget, or parts would be divided again whenever the others fill it.
            boolean fits = (reservation.resize(bytes) || overflow.level > 0) && bytes <= reservation.workerShare();
            if (!fits && states.groups().size() > 1 && overflow.level <= Partitions.LAST_LEVEL) {
                flush();
            }
        }

        void flush() {
            GroupStates full = states;
            states = new GroupStates(plan);
            reservation.close();
            Batch contents = full.contents(false);
            int column = overflow.open(full.groups());
            overflow.states.addShared(contents, full.groups().hashes(contents, column), full.retainedBytes());
        }
    }

    private final class Worker implements BatchSink {
        private final Table table;
        private final Projection projection =
                new Projection(inputs, plan.input().output());
        private Partitions.@Nullable Writer handedOver;
        private long rowsAggregated;

        Worker(Overflow overflow) {
            table = new Table(overflow);
            overflow.workerCount.incrementAndGet();
        }

        @Override
        public void startMorsel(int ordinal) {
            if (handedOver != null) {
                handedOver.startMorsel(ordinal);
            }
        }

        @Override
        public void accept(Batch batch) {
            // States are merged before rows, so going back to them would change the order.
            if (handedOver != null && (dependsOnOrder || handedOver.totalBytes() < rowStore.workerShare() / 2)) {
                handedOver.accept(projection.apply(batch));
                return;
            }
            table.states.add(projection.apply(batch));
            rowsAggregated += batch.size();
            int groups = table.states.groups().size();
            if (groups >= enoughGroups) {
                hasEnough = true;
            }
            if (canHandOverRows && handedOver == null && groups > MOST_GROUPS_IN_CACHE && groups > rowsAggregated / 2) {
                table.flush();
                handedOver = table.overflow.rowWriter();
            }
            table.keepWithinBudget();
        }

        @Override
        public void finish() {
            if (handedOver != null) {
                handedOver.finish();
            }
            if (table.states.groups().size() > MOST_GROUPS_MERGED_DIRECTLY && table.overflow.workerCount.get() > 1) {
                table.flush();
            }
        }
    }
}
