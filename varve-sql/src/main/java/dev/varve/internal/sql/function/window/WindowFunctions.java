package dev.varve.internal.sql.function.window;

import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.INT;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.expression.WindowFunction;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/** The functions that exist only with OVER. */
public final class WindowFunctions extends Family {
    public WindowFunctions() {
        super("Window functions");
        define(
                "row_number()",
                "The row's position in its partition, from 1.",
                call -> call.written().window(WindowFunctions::number, INT, List.of(), false));
        define(
                "rank()",
                "The position of the row's first peer.",
                call -> rank(call, INT, rows -> {
                    int[] starts = rows.partitionStarts();
                    int[] peers = rows.peerStarts();
                    return row -> peers[row] - starts[row] + 1;
                }));
        define(
                "dense_rank()",
                "The rank, without gaps after ties.",
                call -> rank(call, INT, rows -> {
                    int[] ranks = new int[rows.size()];
                    Arrays.setAll(
                            ranks,
                            row -> rows.partitionStarts()[row] == row
                                    ? 1
                                    : ranks[row - 1] + (rows.peerStarts()[row] == row ? 1 : 0));
                    return row -> ranks[row];
                }));
        define(
                "percent_rank()",
                "The rank as a fraction, from 0 to 1.",
                call -> rank(
                        call,
                        DOUBLE,
                        rows -> row -> (rows.peerStarts()[row] - rows.partitionStarts()[row])
                                / Math.max(1.0, partitionSize(rows, row) - 1)));
        define(
                "cume_dist()",
                "The fraction of rows up to the row's last peer.",
                call -> rank(
                        call,
                        DOUBLE,
                        rows -> row -> (rows.peerEnds()[row] - rows.partitionStarts()[row])
                                / (double) partitionSize(rows, row)));
        define("ntile([buckets])", "Which of that many equal buckets the row falls in.", WindowFunctions::tile);
        define(
                "lag|lead(value[, offset[, default]])",
                "The value that many rows before or after.",
                WindowFunctions::neighbour);
        define("nth_value(value, n)", "The value of the frame's nth row.", WindowFunctions::nth);
    }

    /** {@code row_number()}, for the planner's own use. */
    public static WindowCall rowNumber(List<? extends Expression> partitionBy, List<SortKey> orderBy) {
        WindowCall.Frame whole = new WindowCall.Frame(WindowCall.Bound.PARTITION, WindowCall.Bound.PARTITION);
        return new WindowCall(
                "row_number", WindowFunctions::number, INT, List.of(), List.copyOf(partitionBy), orderBy, whole);
    }

    private static Vector number(WindowFunction.Places rows, Batch unused) {
        int[] starts = rows.partitionStarts();
        long[] positions = new long[rows.size()];
        for (int row = 0; row < positions.length; row++) {
            positions[row] = row - starts[row] + 1L;
        }
        return LongVector.of(positions);
    }

    private static int partitionSize(WindowFunction.Places rows, int row) {
        return rows.partitionEnds()[row] - rows.partitionStarts()[row];
    }

    private static Expression rank(
            Invocation call, DataType type, Function<WindowFunction.Places, IntToDoubleFunction> formula) {
        WindowFunction function = (rows, arguments) -> {
            var value = formula.apply(rows);
            if (type == DOUBLE) {
                double[] fractions = new double[rows.size()];
                Arrays.setAll(fractions, value);
                return new DoubleVector(fractions.length, fractions, null);
            }
            long[] positions = new long[rows.size()];
            for (int row = 0; row < positions.length; row++) {
                positions[row] = (long) value.applyAsDouble(row);
            }
            return LongVector.of(positions);
        };
        return call.written().window(function, type, List.of(), false);
    }

    private static int positive(Invocation call, int index) {
        if (!(call.coerce(index, INT).constant(index) instanceof Long count) || count < 1) {
            throw call.mismatch("VALUE_OUT_OF_RANGE", "argument " + (index + 1) + " must be at least 1.");
        }
        return count.intValue();
    }

    private static Expression tile(Invocation call) {
        int buckets = positive(call.orDefault(0, 1, INT), 0);
        return rank(call, INT, rows -> row -> {
            int position = row - rows.partitionStarts()[row];
            int smallSize = partitionSize(rows, row) / buckets;
            int largeBuckets = partitionSize(rows, row) % buckets;
            int inLarge = largeBuckets * (smallSize + 1);
            int bucket =
                    position < inLarge ? position / (smallSize + 1) : largeBuckets + (position - inLarge) / smallSize;
            return bucket + 1;
        });
    }

    private static Expression neighbour(Invocation call) {
        DataType type = call.type(0);
        call.orDefault(1, 1, INT).orDefault(2, null, type).coerce(1, INT).coerce(2, type);
        long distance = call.constant(1) instanceof Long given ? given : 0;
        long offset = call.name().equals("lag") ? -distance : distance;
        boolean ignoreNulls = call.written().ignoresNulls() && offset != 0;
        WindowFunction function = (rows, arguments) -> {
            int size = rows.size();
            Counted counted = new Counted(arguments.column(0), ignoreNulls);
            int[] chosen = new int[size];
            for (int row = 0; row < size; row++) {
                int found =
                        counted.row(offset > 0 ? counted.before[row + 1] + offset - 1 : counted.before[row] + offset);
                chosen[row] =
                        found >= rows.partitionStarts()[row] && found < rows.partitionEnds()[row] ? found : size + row;
            }
            return VectorBuilder.concatenate(type, List.of(arguments.column(0), arguments.column(1)))
                    .take(chosen);
        };
        return call.written().window(function, type, List.of(call.argument(0), call.argument(2)), false);
    }

    private static Expression nth(Invocation call) {
        long n = positive(call, 1);
        DataType type = call.type(0);
        boolean ignoreNulls = call.written().ignoresNulls();
        WindowFunction function = (rows, arguments) -> {
            Counted counted = new Counted(arguments.column(0), ignoreNulls);
            int[] chosen = new int[rows.size()];
            for (int row = 0; row < chosen.length; row++) {
                int found = counted.row(counted.before[rows.frameStarts()[row]] + n - 1);
                chosen[row] = found < rows.frameEnds()[row] ? found : -1;
            }
            return Kernels.takeOrNull(arguments.column(0), chosen, type);
        };
        return call.written().window(function, type, List.of(call.argument(0)), true);
    }

    /** The rows that count: all of them, or with IGNORE NULLS those that have a value. */
    private static final class Counted {
        /** For each row and for the end, how many counted rows come before. */
        final int[] before;

        private final int[] rows;

        Counted(Vector values, boolean ignoreNulls) {
            boolean[] skipped = Nulls.copy(ignoreNulls ? values.nulls() : null, values.size());
            rows = Rows.where(skipped, skipped.length, false);
            before = new int[skipped.length + 1];
            for (int row = 0; row < skipped.length; row++) {
                before[row + 1] = before[row] + (skipped[row] ? 0 : 1);
            }
        }

        /** The counted row with this number, or -1. */
        int row(long number) {
            return number >= 0 && number < rows.length ? rows[(int) number] : -1;
        }
    }
}
