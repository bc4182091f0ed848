package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.DOUBLE;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.IntFunction;

/**
 * The count, means and central moments of one or two columns, updated so that large, close values lose no precision.
 * Adding a row is merging a group of one.
 */
final class Moments implements Accumulator {
    static final int COUNT = 0;
    static final int MEAN_X = 1;
    static final int SQUARES_X = 2;
    static final int MEAN_Y = 3;
    static final int SQUARES_Y = 4;
    static final int PRODUCTS = 5;
    static final int CUBES_X = 6;
    static final int FOURTHS_X = 7;

    /** Its result is a struct of the moments, in the order of the constants. The last argument is x, the first y. */
    static final AggregateFunction ALL = function("moments", FOURTHS_X + 1);

    /** The same with only the moments that a variance needs. */
    static final AggregateFunction OF_VARIANCE = function("second_moments", SQUARES_X + 1);

    private final int width;
    private double[] moments = new double[0];

    private Moments(int width) {
        this.width = width;
    }

    private static AggregateFunction function(String name, int width) {
        StructType type = new StructType(Collections.nCopies(width, new Field("moment", DOUBLE)));
        return new AggregateFunction(name, type, type, () -> new Moments(width), false);
    }

    @Override
    public void reserve(int groupCount) {
        moments = Growth.fit(moments, Math.multiplyExact(groupCount, width));
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        DoubleVector y = arguments.column(0).asDoubles();
        DoubleVector x = arguments.column(arguments.columnCount() - 1).asDoubles();
        double[] one = new double[FOURTHS_X + 1];
        one[COUNT] = 1;
        for (int row = 0; row < x.size(); row++) {
            if (!x.isNull(row) && !y.isNull(row)) {
                one[MEAN_X] = x.get(row);
                one[MEAN_Y] = y.get(row);
                combine(groups[row] * width, one);
            }
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        IntFunction<double[]> reader = reader(states);
        for (int row = 0; row < states.size(); row++) {
            double[] other = reader.apply(row);
            if (other[COUNT] > 0) {
                combine(groups[row] * width, other);
            }
        }
    }

    /** Gives each row's moments, in an array that the next call reuses. */
    static IntFunction<double[]> reader(Vector states) {
        StructVector structs = states.asStructs();
        DoubleVector[] fields = new DoubleVector[structs.fieldCount()];
        Arrays.setAll(fields, i -> structs.field(i).asDoubles());
        double[] values = new double[fields.length];
        return row -> {
            for (int i = 0; i < values.length; i++) {
                values[i] = fields[i].get(row);
            }
            return values;
        };
    }

    private void combine(int at, double[] other) {
        double[] own = moments;
        double left = own[at + COUNT];
        double right = other[COUNT];
        double deltaX = other[MEAN_X] - own[at + MEAN_X];
        double stepX = deltaX / (left + right);
        // What is left of the difference once the mean has moved, weighted by the rows that arrive.
        double restX = (deltaX - stepX * right) * right;
        if (width > MEAN_Y) {
            double deltaY = other[MEAN_Y] - own[at + MEAN_Y];
            double stepY = deltaY / (left + right);
            double restY = (deltaY - stepY * right) * right;
            own[at + FOURTHS_X] += other[FOURTHS_X]
                    + stepX * stepX * deltaX * restX * (left * left - left * right + right * right)
                    + 6 * stepX * stepX * (left * left * other[SQUARES_X] + right * right * own[at + SQUARES_X])
                    + 4 * stepX * (left * other[CUBES_X] - right * own[at + CUBES_X]);
            own[at + CUBES_X] += other[CUBES_X]
                    + stepX * deltaX * restX * (left - right)
                    + 3 * stepX * (left * other[SQUARES_X] - right * own[at + SQUARES_X]);
            own[at + SQUARES_Y] += other[SQUARES_Y] + deltaY * restY;
            own[at + PRODUCTS] += other[PRODUCTS] + deltaY * restX;
            own[at + MEAN_Y] += stepY * right;
        }
        own[at + SQUARES_X] += other[SQUARES_X] + deltaX * restX;
        own[at + MEAN_X] += stepX * right;
        own[at + COUNT] += right;
    }

    @Override
    public Vector states(int groupCount) {
        Vector[] fields = new Vector[width];
        for (int i = 0; i < width; i++) {
            double[] values = new double[groupCount];
            for (int group = 0; group < groupCount; group++) {
                values[group] = moments[group * width + i];
            }
            fields[i] = new DoubleVector(groupCount, values, null);
        }
        return StructVector.of(fields);
    }

    @Override
    public Vector results(int groupCount) {
        return states(groupCount);
    }

    @Override
    public long retainedBytes() {
        return 8L * moments.length;
    }
}
