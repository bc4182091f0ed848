package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.key.Tally;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.SparseRows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.function.aggregate.BasicAggregates;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Groups and their aggregates' states. It takes input rows as {@link #inputs} lays them out, or other tables' states. */
final class GroupStates {
    private final int keyCount;
    private final boolean onlyCountsByOneKey;
    private final GroupTable groups;
    private final Accumulator[] accumulators;
    private final int[][] argumentColumns;

    /** For each call, or -1 if it has no filter. */
    private final int[] filterColumns;

    /** {@code expectedSizes} are none, or the {@link GroupTable#sizes} to make room for. */
    GroupStates(Plan.Aggregate plan, int... expectedSizes) {
        int expectedGroups = expectedSizes.length == 0 ? 0 : expectedSizes[expectedSizes.length - 1];
        keyCount = plan.keys().size();
        onlyCountsByOneKey = keyCount == 1 && plan.calls().equals(List.of(new AggregateCall(BasicAggregates.COUNT)));
        groups = new GroupTable(Expression.types(plan.keys()), expectedSizes);
        accumulators = new Accumulator[plan.calls().size()];
        argumentColumns = new int[accumulators.length][];
        filterColumns = new int[accumulators.length];
        for (int i = 0, position = keyCount; i < accumulators.length; i++) {
            AggregateCall call = plan.calls().get(i);
            accumulators[i] = call.function().accumulators().get();
            accumulators[i].reserve(expectedGroups);
            argumentColumns[i] =
                    Rows.range(position, position + call.arguments().size());
            position += call.arguments().size();
            filterColumns[i] = call.isFiltered() ? position++ : -1;
        }
    }

    /** The keys, then each call's arguments and, if it has one, its filter. */
    static List<Expression> inputs(Plan.Aggregate plan) {
        List<Expression> inputs = new ArrayList<>(plan.keys());
        for (AggregateCall call : plan.calls()) {
            inputs.addAll(call.isFiltered() ? call.children() : call.arguments());
        }
        return inputs;
    }

    GroupTable groups() {
        return groups;
    }

    void add(Batch inputs) {
        if (onlyCountsByOneKey
                && inputs.size() >= Tally.FEWEST_ROWS
                && inputs.column(0) instanceof DictionaryVector key
                && key.dictionary().size() <= Tally.LIMIT) {
            merge(countEntries(key));
            return;
        }
        add(inputs, groups.groups(inputs), groups.size());
    }

    /** For a caller that numbers the groups itself, and then reads {@link #values}. */
    void add(Batch inputs, int[] ids, int groupCount) {
        for (int i = 0; i < accumulators.length; i++) {
            Batch arguments = inputs.project(argumentColumns[i]);
            accumulators[i].reserve(groupCount);
            int[] rows = filterColumns[i] >= 0
                    ? Selections.whereTrue(inputs.column(filterColumns[i]))
                    : arguments.columnCount() == 1 && accumulators[i].ignoresNulls()
                            ? SparseRows.of(arguments.column(0))
                            : null;
            if (rows != null) {
                accumulators[i].add(Rows.take(ids, rows), arguments.select(rows));
            } else {
                accumulators[i].add(ids, arguments);
            }
        }
    }

    /** The entries that the rows use, each with its number of rows, so that no row needs to find its group. */
    private static Batch countEntries(DictionaryVector key) {
        long[] counts = Tally.of(key.ids(), key.size(), key.dictionary().size());
        int[] used = new int[counts.length];
        int size = 0;
        for (int entry = 0; entry < counts.length; entry++) {
            used[size] = entry;
            counts[size] = counts[entry];
            size += counts[entry] > 0 ? 1 : 0;
        }
        return new Batch(size, new DictionaryVector(size, used, key.dictionary()), new LongVector(size, counts, null));
    }

    void merge(Batch states) {
        int[] ids = groups.groups(states);
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].reserve(groups.size());
            accumulators[i].merge(ids, states.column(keyCount + i));
        }
    }

    /** The keys, then each call's results or its states. */
    Batch contents(boolean results) {
        return groups.keys().beside(values(groups.size(), results));
    }

    /** Each call's results or its states, for this many groups. */
    Batch values(int size, boolean results) {
        Vector[] columns = new Vector[accumulators.length];
        for (int i = 0; i < columns.length; i++) {
            accumulators[i].reserve(size);
            columns[i] = results ? accumulators[i].results(size) : accumulators[i].states(size);
        }
        return new Batch(size, columns);
    }

    long retainedBytes() {
        long bytes = groups.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }
}
