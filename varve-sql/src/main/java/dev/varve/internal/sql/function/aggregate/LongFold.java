package dev.varve.internal.sql.function.aggregate;

import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.variant.Inline;
import java.util.Arrays;

/** Folds each group's values, in key form, into one long. */
final class LongFold implements Accumulator {
    /** The folds, each with the value that it leaves everything else unchanged by. */
    enum Operator {
        MIN(Long.MAX_VALUE),
        MAX(Long.MIN_VALUE),
        BIT_AND(-1),
        BIT_OR(0),
        BIT_XOR(0);

        private final long identity;

        Operator(long identity) {
            this.identity = identity;
        }
    }

    private final DataType type;
    private final Operator operator;
    private boolean hasOneGroup;
    private long[] values = new long[0];
    private boolean[] empty = new boolean[0];

    private LongFold(DataType type, Operator operator) {
        this.type = type;
        this.operator = operator;
    }

    static AggregateFunction function(String name, DataType type, Operator operator) {
        return new AggregateFunction(name, type, type, () -> new LongFold(type, operator), false);
    }

    @Override
    public void reserve(int groups) {
        hasOneGroup = groups == 1;
        int before = values.length;
        values = Growth.fit(values, groups);
        if (values.length > before) {
            empty = Arrays.copyOf(empty, values.length);
            Arrays.fill(values, before, values.length, operator.identity);
            Arrays.fill(empty, before, values.length, true);
        }
    }

    @Override
    public boolean ignoresNulls() {
        return true;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        merge(groups, arguments.column(0));
    }

    @Override
    public void merge(int[] groups, Vector states) {
        LongVector input = Keys.of(states, type).asLongs();
        if (hasOneGroup && input.nulls() == null && input.size() > 0 && isExtreme()) {
            findExtreme(input.values(), input.size());
            return;
        }
        for (int row = 0; row < input.size(); row++) {
            int group = groups[row];
            boolean isNull = input.isNull(row);
            empty[group] &= isNull;
            values[group] = fold(values[group], isNull ? operator.identity : input.get(row));
        }
    }

    private boolean isExtreme() {
        return operator == Operator.MIN || operator == Operator.MAX;
    }

    /** With one group the value stays in a register. The largest is the least with its bits flipped. */
    private void findExtreme(long[] input, int size) {
        long flip = operator == Operator.MAX ? -1 : 0;
        long least = values[0] ^ flip;
        for (int row = 0; row < size; row++) {
            least = Math.min(least, input[row] ^ flip);
        }
        values[0] = least ^ flip;
        empty[0] = false;
    }

    @Inline
    private long fold(long left, long right) {
        if (isExtreme()) {
            return operator == Operator.MIN ? Math.min(left, right) : Math.max(left, right);
        }
        return operator == Operator.BIT_AND ? left & right : operator == Operator.BIT_OR ? left | right : left ^ right;
    }

    @Override
    public Vector states(int groupCount) {
        LongVector keys = new LongVector(groupCount, values, empty);
        return type.isFloating() ? Keys.toDoubles(keys) : keys;
    }

    @Override
    public Vector results(int groupCount) {
        return states(groupCount);
    }

    @Override
    public long retainedBytes() {
        return 9L * values.length;
    }
}
