package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.internal.columnar.key.GroupValues;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.function.Kernels;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Each group's most frequent value. Its state is the group's distinct values, each with its count. */
final class Mode implements Accumulator {
    private final DataType type;
    private final boolean prefersLargest;
    private final GroupValues pairs;
    private long[] counts = new long[16];
    private int reservedGroups;

    private Mode(DataType type, boolean prefersLargest) {
        this.type = type;
        this.prefersLargest = prefersLargest;
        pairs = new GroupValues(type);
    }

    static AggregateFunction function(DataType type, boolean prefersLargest) {
        DataType state = new ArrayType(StructType.of(new Field("value", type), new Field("count", BIGINT)));
        return new AggregateFunction(
                prefersLargest ? "largest_mode" : "mode", type, state, () -> new Mode(type, prefersLargest), false);
    }

    @Override
    public void reserve(int groupCount) {
        reservedGroups = groupCount;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        count(groups, arguments.column(0), null);
    }

    @Override
    public void merge(int[] groups, Vector states) {
        ArrayVector lists = states.asArrays().compact();
        StructVector entries = lists.elements().asStructs();
        count(
                Rows.take(groups, lists.owners()),
                entries.field(0),
                entries.field(1).asLongs());
    }

    private void count(int[] groups, Vector values, @Nullable LongVector times) {
        int[] ids = pairs.number(groups, reservedGroups, values);
        if (pairs.size() > counts.length) {
            counts = Arrays.copyOf(counts, Growth.length(counts.length, pairs.size()));
        }
        for (int row = 0; row < values.size(); row++) {
            counts[ids[row]] += times == null ? 1 : times.get(row);
        }
    }

    @Override
    public Vector states(int groupCount) {
        return Collect.lists(
                pairs.owners(),
                StructVector.of(pairs.values(), new LongVector(pairs.size(), counts, null)),
                groupCount);
    }

    @Override
    public Vector results(int groupCount) {
        int[] owners = pairs.owners();
        Vector candidates = pairs.values();
        FlatVector values = Keys.of(candidates, type);
        SortColumn order = new SortColumn(values, prefersLargest, true);
        int[] chosen = new int[groupCount];
        Arrays.fill(chosen, -1);
        for (int pair = 0; pair < owners.length; pair++) {
            int best = chosen[owners[pair]];
            if (!values.isNull(pair)
                    && (best < 0
                            || counts[pair] > counts[best]
                            || (counts[pair] == counts[best] && order.compare(pair, order, best) < 0))) {
                chosen[owners[pair]] = pair;
            }
        }
        return Kernels.takeOrNull(candidates, chosen, type);
    }

    @Override
    public long retainedBytes() {
        return pairs.retainedBytes() + 8L * counts.length;
    }
}
