package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Groups and their aggregates' states. It takes input rows as {@link #inputs} lays them out, or other tables' states. */
final class GroupStates {
    private final List<AggregateCall> calls;
    private final int keyCount;
    private final GroupTable groups;
    private final List<Accumulator> accumulators = new ArrayList<>();

    /** {@code expectedSizes} are none, or the {@link GroupTable#sizes} to make room for. */
    GroupStates(Plan.Aggregate plan, int... expectedSizes) {
        int expectedGroups = expectedSizes.length == 0 ? 0 : expectedSizes[expectedSizes.length - 1];
        calls = plan.calls();
        keyCount = plan.keys().size();
        groups = new GroupTable(Expression.types(plan.keys()), expectedSizes);
        for (AggregateCall call : calls) {
            Accumulator accumulator = call.function().accumulators().get();
            accumulator.reserve(expectedGroups);
            accumulators.add(accumulator);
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
        int[] ids = groups.groups(inputs);
        int position = keyCount;
        for (int i = 0; i < calls.size(); i++) {
            int end = position + calls.get(i).arguments().size();
            Batch arguments = inputs.project(Rows.range(position, end));
            accumulators.get(i).reserve(groups.size());
            if (calls.get(i).isFiltered()) {
                int[] rows = Selections.whereTrue(inputs.column(end++));
                accumulators.get(i).add(Rows.take(ids, rows), arguments.select(rows));
            } else {
                accumulators.get(i).add(ids, arguments);
            }
            position = end;
        }
    }

    void merge(Batch states) {
        int[] ids = groups.groups(states);
        for (int i = 0; i < calls.size(); i++) {
            accumulators.get(i).reserve(groups.size());
            accumulators.get(i).merge(ids, states.column(keyCount + i));
        }
    }

    /** The keys, then each call's results or its states. */
    Batch contents(boolean results) {
        int size = groups.size();
        Vector[] columns = new Vector[calls.size()];
        for (int i = 0; i < columns.length; i++) {
            accumulators.get(i).reserve(size);
            columns[i] = results
                    ? accumulators.get(i).results(size)
                    : accumulators.get(i).states(size);
        }
        return groups.keys().beside(new Batch(size, columns));
    }

    long retainedBytes() {
        long bytes = groups.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }
}
