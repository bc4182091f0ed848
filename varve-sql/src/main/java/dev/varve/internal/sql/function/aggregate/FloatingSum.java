package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;

/** The sum or mean of doubles. */
final class FloatingSum implements Accumulator {
    static final StructType STATE = StructType.of(new Field("sum", DOUBLE), new Field("count", BIGINT));

    private final boolean mean;
    private double[] sums = new double[0];
    private long[] counts = new long[0];

    FloatingSum(boolean mean) {
        this.mean = mean;
    }

    @Override
    public void reserve(int groupCount) {
        sums = Growth.fit(sums, groupCount);
        counts = Growth.fit(counts, groupCount);
    }

    @Override
    public boolean ignoresNulls() {
        return true;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        DoubleVector input = arguments.column(0).asDoubles();
        for (int row = 0; row < input.size(); row++) {
            if (!input.isNull(row)) {
                sums[groups[row]] += input.get(row);
                counts[groups[row]]++;
            }
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        DoubleVector moreSums = states.asStructs().field(0).asDoubles();
        LongVector moreCounts = states.asStructs().field(1).asLongs();
        for (int row = 0; row < states.size(); row++) {
            sums[groups[row]] += moreSums.get(row);
            counts[groups[row]] += moreCounts.get(row);
        }
    }

    @Override
    public Vector states(int groupCount) {
        return StructVector.of(new DoubleVector(groupCount, sums, null), new LongVector(groupCount, counts, null));
    }

    @Override
    public Vector results(int groupCount) {
        double[] results = new double[groupCount];
        for (int group = 0; group < groupCount; group++) {
            results[group] = mean ? sums[group] / counts[group] : sums[group];
        }
        return new DoubleVector(groupCount, results, Growth.empty(counts, groupCount));
    }

    @Override
    public long retainedBytes() {
        return 16L * sums.length;
    }
}
