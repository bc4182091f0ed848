package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs a {@link RowQuery} for a batch of outer rows at once. Every inner row starts with the number of the outer row that
 * owns it and with that row's parameters. Limits, sorts and aggregates work within each owner.
 */
final class RowQueryRun {
    private static final long MOST_BYTES = 32 << 20;
    private static final int BYTES_PER_ROW = 64;

    private final Column owner = new Column("owner", Primitive.INT);
    private final List<Column> carried;
    private final Batch outer;
    private long mostHeld;

    /** Ends a run of several outer rows that would hold too much. */
    static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    RowQueryRun(List<Column> parameters, Batch arguments) {
        carried = Lists.concat(List.of(owner), parameters);
        long[] numbers = new long[arguments.size()];
        Arrays.setAll(numbers, row -> row);
        outer = new Batch(numbers.length, LongVector.of(numbers)).beside(arguments);
    }

    /** The rows of each owner, as an array of structs. */
    ArrayVector arrays(Plan plan) {
        Batch rows = all(plan);
        Vector[] fields = new Vector[plan.output().size()];
        Arrays.setAll(fields, i -> rows.lazyColumn(carried.size() + i));
        return byOwner(rows).arrays(new StructVector(rows.size(), fields, null), outer.size());
    }

    /** How many outer rows like these the next run should take. */
    long ownersThatFit() {
        return Math.max(1, outer.size() * (MOST_BYTES / 2) / Math.max(1, mostHeld));
    }

    private void hold(long bytes) {
        mostHeld = Math.max(mostHeld, bytes);
        if (bytes > MOST_BYTES && outer.size() > 1) {
            throw new TooLarge();
        }
    }

    private List<Column> layout(Plan plan) {
        return Lists.concat(carried, plan.output());
    }

    private Morsel open(Plan plan) {
        return switch (plan) {
            case Plan.OneRow _ -> Morsel.just(outer);
            case Plan.Filter filter -> Executor.filter(open(filter.input()), filter.condition(), layout(filter));
            case Plan.Project project ->
                open(project.input()).map(projection(project.definitions(), project.input())::apply);
            case Plan.Generate generate -> generate(generate);
            case Plan.Expand expand -> {
                List<Projection> projections = Lists.map(expand.rows(), row -> projection(row, expand.input()));
                yield Streams.flatMap(open(expand.input()), batch -> Expansion.each(projections, batch));
            }
            case Plan.Limit limit -> limit(limit);
            case Plan.Sort sort -> Morsel.of(sort(sort));
            case Plan.Aggregate aggregate ->
                Morsel.of(aggregate.keys().isEmpty() ? total(aggregate) : aggregate(aggregate));
            default -> throw new IllegalStateException("The planner left " + plan + " in a query of one row");
        };
    }

    private Projection projection(List<Expression> definitions, Plan input) {
        return new Projection(Lists.concat(carried, definitions), layout(input));
    }

    private Morsel generate(Plan.Generate generate) {
        long[] rowCount = {0};
        return new Generation(generate, layout(generate.input()), open(generate.input())).map(batch -> {
            rowCount[0] += batch.size();
            // The arrays are there already, so stopping this run would save nothing.
            mostHeld = Math.max(mostHeld, rowCount[0] * Long.BYTES);
            return batch;
        });
    }

    private Morsel limit(Plan.Limit limit) {
        long[] seen = new long[outer.size()];
        return open(limit.input()).map(batch -> {
            int[] owners = owners(batch);
            boolean[] isKept = new boolean[owners.length];
            for (int row = 0; row < owners.length; row++) {
                long position = seen[owners[row]]++;
                isKept[row] = position >= limit.from() && position < limit.to();
            }
            return Selections.keep(batch, Rows.where(isKept, isKept.length, true));
        });
    }

    private Batch sort(Plan.Sort sort) {
        Batch rows = all(sort.input());
        Buckets owned = byOwner(rows);
        Batch keys = new Projection(SortKey.expressions(sort.keys()), layout(sort)).apply(rows);
        new RowSorter(SortKey.columns(sort.keys(), keys), owned.rows()).sortEach(owned, outer.size());
        return rows.select(owned.rows());
    }

    /** Without keys, the owners are the groups. One without rows has a result too. */
    private Batch total(Plan.Aggregate aggregate) {
        GroupStates states = new GroupStates(aggregate);
        Projection inputs = new Projection(GroupStates.inputs(aggregate), layout(aggregate.input()));
        forEachBatch(aggregate.input(), batch -> {
            states.add(inputs.apply(batch), owners(batch), outer.size());
            hold(states.retainedBytes());
        });
        return outer.beside(states.values(outer.size(), true));
    }

    private Batch aggregate(Plan.Aggregate aggregate) {
        Plan.Aggregate byOwner = new Plan.Aggregate(
                aggregate.input(),
                Lists.concat(List.of(owner), aggregate.output()),
                Lists.concat(List.of(owner), aggregate.keys()),
                aggregate.calls());
        GroupStates states = new GroupStates(byOwner);
        Projection inputs = new Projection(GroupStates.inputs(byOwner), layout(aggregate.input()));
        forEachBatch(aggregate.input(), batch -> {
            states.add(inputs.apply(batch));
            hold(states.retainedBytes());
        });
        Batch results = states.contents(true);
        return outer.select(owners(results)).beside(results.project(Rows.range(1, results.columnCount())));
    }

    /** All of a plan's rows as one batch, whose columns stay unread. */
    private Batch all(Plan plan) {
        List<Batch> batches = new ArrayList<>();
        long[] rowCount = {0};
        forEachBatch(plan, batch -> {
            batches.add(batch);
            rowCount[0] += batch.size();
            hold(rowCount[0] * BYTES_PER_ROW);
        });
        List<Column> layout = layout(plan);
        Vector[] columns = new Vector[layout.size()];
        Arrays.setAll(
                columns,
                i -> Mixture.concatenateLazily(layout.get(i).type(), Lists.map(batches, batch -> batch.lazyColumn(i))));
        return new Batch(columns[0].size(), columns);
    }

    private void forEachBatch(Plan plan, Consumer<Batch> action) {
        Morsel rows = open(plan);
        for (Batch batch; (batch = rows.next()) != null; ) {
            if (batch.size() > 0) {
                action.accept(batch);
            }
        }
    }

    private Buckets byOwner(Batch rows) {
        return Buckets.of(owners(rows), rows.size(), outer.size());
    }

    private static int[] owners(Batch rows) {
        LongVector numbers = rows.column(0).asLongs();
        int[] owners = new int[rows.size()];
        for (int row = 0; row < owners.length; row++) {
            owners[row] = (int) numbers.get(row);
        }
        return owners;
    }
}
