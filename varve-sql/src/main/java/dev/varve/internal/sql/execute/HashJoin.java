package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.RowIndex;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Partitions;
import dev.varve.internal.sql.runtime.Settled;
import dev.varve.internal.sql.runtime.Store;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A join that holds its right side in a {@link JoinTable} and streams the left past it. If the right side outgrows
 * the budget, both sides go to {@link Partitions} and each pair of parts is joined alone.
 */
final class HashJoin {
    private final Plan.Join plan;
    private final JoinKeys keys;
    private final Execution execution;
    private final Store leftStore;
    private final Store rightStore;

    HashJoin(Plan.Join plan, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        keys = JoinKeys.of(plan);
        leftStore = new Store(Expression.types(plan.left().output()), execution, execution.counters(plan));
        rightStore = new Store(Expression.types(plan.right().output()), execution, execution.counters(plan));
    }

    Morsels run(Morsels right, Hints hints, Function<Hints, Morsels> left) {
        return join(
                Streams.collect(right, rightStore, execution.cancellation()),
                rows -> left.apply(rows == null ? Hints.NONE : hints.leftOf(plan, keys, rows)),
                0);
    }

    /** Opens the left side, knowing the right rows if they are in memory. */
    private interface Left {
        Morsels open(@Nullable Batch right);
    }

    private Morsels join(List<Store.Chunk> right, Left left, int level) {
        if (right.isEmpty() && !plan.kind().keepsLeft()) {
            return Morsels.of(List.of());
        }
        long bytes = Store.bytesOf(right)
                + RowIndex.estimatedBytes(Store.rowsOf(right), keys.left().size());
        long room = rightStore.workerShare() * (level == 0 ? Math.min(Workers.COUNT, 2) : 1);
        if (bytes <= room || keys.left().isEmpty() || level > Partitions.LAST_LEVEL) {
            if (level == 0) {
                execution.reserve().resize(bytes);
            }
            List<Batch> rows = Store.takeAll(right);
            rows.add(rightStore.nullRow());
            JoinTable table = new JoinTable(rightStore.concatenate(rows), plan, keys);
            rows.clear();
            return probe(table, left.open(table.rows().slice(0, table.nullRow())));
        }
        Partitions rightParts = divide(Store.read(right), rightStore, plan.right(), keys.right(), level);
        Partitions leftParts = divide(left.open(null), leftStore, plan.left(), keys.left(), level);
        return Morsels.of(
                Partitions.COUNT,
                part -> Morsel.inOrder(join(rightParts.part(part), _ -> Store.read(leftParts.part(part)), level + 1)));
    }

    private Partitions divide(Morsels rows, Store store, Plan side, List<Expression> sideKeys, int level) {
        Partitions parts = new Partitions(store, level);
        Workers.drain(
                rows,
                execution.cancellation(),
                () -> parts.writer(new Projection(sideKeys, side.output())::apply, Expression.types(sideKeys)));
        return parts;
    }

    private Morsels probe(JoinTable table, Morsels left) {
        if (table.nullRow() == 1
                && plan.condition().equals(Constant.TRUE)
                && plan.kind().givesRight()
                && !plan.kind().keepsRight()) {
            // One row for all, such as a scalar subquery gives, is a batch of constants.
            Batch only = Settled.of(table.rows().slice(0, 1), rightStore.types());
            return left.map(morsel -> morsel.map(batch -> {
                Vector[] constants = new Vector[only.columnCount()];
                Arrays.setAll(constants, i -> DictionaryVector.constant(only.column(i), batch.size()));
                return batch.beside(new Batch(batch.size(), constants));
            }));
        }
        if (!plan.kind().keepsRight()) {
            return left.map(morsel -> Streams.flatMap(morsel, new JoinProbe(plan, table)::join));
        }
        // The right rows without a match are known once the last morsel ends, so whichever that is gives them.
        AtomicInteger unfinished = new AtomicInteger(1);
        Supplier<Morsels> ending =
                () -> Morsels.of(1, _ -> unfinished.decrementAndGet() == 0 ? unmatched(table) : () -> null);
        Morsels matching = left.map(morsel -> {
            unfinished.incrementAndGet();
            Morsel joined = Streams.flatMap(morsel, new JoinProbe(plan, table)::join);
            return Morsel.inOrder(Streams.concatenate(List.of(Morsels.of(1, _ -> joined), ending.get())));
        });
        return Streams.concatenate(List.of(matching, ending.get()));
    }

    private Morsel unmatched(JoinTable table) {
        Batch right = table.rows().select(table.unmatched());
        Vector[] nulls = new Vector[leftStore.types().size()];
        Arrays.setAll(nulls, i -> VectorBuilder.nulls(leftStore.types().get(i), right.size()));
        return Morsel.of(new Batch(right.size(), nulls).beside(right));
    }
}
