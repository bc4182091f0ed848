package dev.varve.internal.sql.function.aggregate;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.GroupValues;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers each group's values into an array. */
final class Collect implements Accumulator {
    private final VectorBuilder values;
    private final @Nullable GroupValues seen;
    private final boolean keepsNulls;
    private int[] owners = Rows.NONE;
    private int reservedGroups;

    private Collect(DataType type, boolean distinct, boolean keepsNulls) {
        this.keepsNulls = keepsNulls;
        values = VectorBuilder.of(type, 16);
        seen = distinct ? new GroupValues(type) : null;
    }

    static AggregateFunction function(DataType type, boolean distinct, boolean keepsNulls) {
        ArrayType list = new ArrayType(type);
        return new AggregateFunction(
                (distinct ? "collect_set" : "collect_list") + (keepsNulls ? "_with_nulls" : ""),
                list,
                list,
                () -> new Collect(type, distinct, keepsNulls),
                true);
    }

    @Override
    public void reserve(int groupCount) {
        reservedGroups = groupCount;
    }

    @Override
    public boolean keepsEveryRow() {
        return true;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        Vector input = arguments.column(0);
        boolean[] skipped = Nulls.copy(keepsNulls ? null : input.nulls(), input.size());
        if (seen != null) {
            int next = seen.size();
            int[] pairs = seen.number(groups, reservedGroups, input);

            for (int row = 0; row < skipped.length; row++) {
                skipped[row] |= pairs[row] != next;
                next += pairs[row] == next ? 1 : 0;
            }
        }
        int[] rows = Rows.where(skipped, skipped.length, false);
        if (values.size() + rows.length > owners.length) {
            owners = Arrays.copyOf(owners, Growth.length(owners.length, values.size() + rows.length));
        }
        System.arraycopy(Rows.take(groups, rows), 0, owners, values.size(), rows.length);
        values.appendAll(rows.length == input.size() ? input : input.take(rows));
    }

    @Override
    public void merge(int[] groups, Vector states) {
        ArrayVector lists = states.asArrays().compact();
        add(Rows.take(groups, lists.owners()), new Batch(lists.elements().size(), lists.elements()));
    }

    @Override
    public Vector states(int groupCount) {
        return lists(owners, values.build(), groupCount);
    }

    /** For each group, the values that it owns. */
    static ArrayVector lists(int[] owners, Vector values, int groupCount) {
        return groupCount == 1
                ? new ArrayVector(1, new int[1], new int[] {values.size()}, values, null)
                : Buckets.of(owners, values.size(), groupCount).arrays(values, groupCount);
    }

    @Override
    public Vector results(int groupCount) {
        return states(groupCount);
    }

    @Override
    public long retainedBytes() {
        return 4L * owners.length + values.retainedBytes() + (seen == null ? 0 : seen.retainedBytes());
    }
}
