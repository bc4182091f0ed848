package dev.varve.internal.sql.function;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Kernels made from functions of single values. Each gives NULL where any argument is NULL. */
public final class Kernels {
    private static final int PARTS_OF_A_FAILURE = 16;

    private Kernels() {}

    /** Computes one row, none of whose arguments is NULL, by appending exactly one value. */
    public interface RowWriter<B extends VectorBuilder> {
        void write(int row, B out);
    }

    public static Kernel longs(LongUnaryOperator function) {
        return arguments -> {
            LongVector input = arguments.longs(0);
            long[] results = new long[input.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = input.isNull(row) ? 0 : function.applyAsLong(input.get(row));
            }
            return new LongVector(results.length, results, input.nulls());
        };
    }

    /** For a costly function whose argument, like the date of an event, is often that of the row before. */
    public static Kernel longsRemembering(LongUnaryOperator function) {
        return arguments -> {
            long[] last = {0, function.applyAsLong(0)};
            return longs(value -> {
                        if (value != last[0]) {
                            last[0] = value;
                            last[1] = function.applyAsLong(value);
                        }
                        return last[1];
                    })
                    .apply(arguments);
        };
    }

    public static Kernel longPairs(LongBinaryOperator function) {
        return longPairs(0, function);
    }

    /** Of the two arguments from {@code first} on. */
    public static Kernel longPairs(int first, LongBinaryOperator function) {
        return arguments -> {
            LongVector left = arguments.longs(first);
            LongVector right = arguments.longs(first + 1);
            boolean[] nulls = arguments.nulls();
            long[] results = new long[left.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = nulls != null && nulls[row] ? 0 : function.applyAsLong(left.get(row), right.get(row));
            }
            return new LongVector(results.length, results, nulls);
        };
    }

    public static Kernel doubles(DoubleUnaryOperator function) {
        return arguments -> {
            DoubleVector input = arguments.doubles(0);
            double[] results = new double[input.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = input.isNull(row) ? 0 : function.applyAsDouble(input.get(row));
            }
            return new DoubleVector(results.length, results, input.nulls());
        };
    }

    public static Kernel doublePairs(DoubleBinaryOperator function) {
        return arguments -> {
            DoubleVector left = arguments.doubles(0);
            DoubleVector right = arguments.doubles(1);
            boolean[] nulls = arguments.nulls();
            double[] results = new double[left.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = nulls != null && nulls[row] ? 0 : function.applyAsDouble(left.get(row), right.get(row));
            }
            return new DoubleVector(results.length, results, nulls);
        };
    }

    /** Fills a builder a row at a time, with NULL for the rows in which any argument is NULL. */
    public static <B extends VectorBuilder> Vector eachRow(Arguments arguments, B out, RowWriter<B> writer) {
        boolean[] nulls = arguments.nulls();
        for (int row = 0; row < arguments.size(); row++) {
            if (nulls != null && nulls[row]) {
                out.appendNull();
            } else {
                writer.write(row, out);
            }
        }
        return out.build();
    }

    /** Values are boxed as {@link Values} describes. */
    public static Kernel boxed(List<DataType> types, DataType result, Function<Object[], @Nullable Object> function) {
        return arguments -> {
            Object[] values = new Object[types.size()];
            return eachRow(arguments, VectorBuilder.of(result, arguments.size()), (row, out) -> {
                for (int i = 0; i < values.length; i++) {
                    if (values[i] == null || !arguments.get(i).isConstant()) {
                        values[i] = requireNonNull(Values.get(arguments.get(i), row, types.get(i)));
                    }
                }
                Values.append(out, function.apply(values), result);
            });
        };
    }

    /** The call with NULL for the rows on which its own function fails. Errors in its arguments still count. */
    public static Expression orNull(Expression expression, String name) {
        if (!(expression instanceof Call call)) {
            return expression;
        }
        Kernel lenient = arguments -> {
            for (int i = 0; i < arguments.count(); i++) {
                arguments.get(i);
            }
            VectorBuilder out = VectorBuilder.of(call.type(), arguments.size());
            appendOrNull(call.kernel(), arguments, out);
            return out.build();
        };
        return Constant.fold(new Call(name, call.children(), call.type(), lenient));
    }

    /** {@link #orNull} if the function was called by its try_ name. */
    public static Expression orNullIfTry(Invocation call, Expression expression) {
        return call.name().startsWith("try_") ? orNull(expression, call.name()) : expression;
    }

    /** Cuts a batch that fails into parts until the failing rows stand alone. Many parts keep the failures few. */
    private static void appendOrNull(Kernel kernel, Arguments arguments, VectorBuilder out) {
        int size = arguments.size();
        try {
            out.appendAll(kernel.apply(arguments));
        } catch (VarveException | ArithmeticException | DateTimeException failed) {
            if (size == 1) {
                out.appendNull();
            } else if (size > 1) {
                int step = Math.ceilDiv(size, PARTS_OF_A_FAILURE);
                for (int from = 0; from < size; from += step) {
                    appendOrNull(kernel, arguments.select(Rows.range(from, Math.min(size, from + step))), out);
                }
            }
        }
    }

    /** The rows of a vector, with NULL where the row number is negative. */
    public static Vector takeOrNull(Vector vector, int[] rows, DataType type) {
        if (vector.size() == 0) {
            return VectorBuilder.nulls(type, rows.length);
        }
        int[] valid = new int[rows.length];
        boolean[] missing = new boolean[rows.length];
        int present = -1;
        boolean anyMissing = false;
        for (int i = 0; i < rows.length; i++) {
            missing[i] = rows[i] < 0;
            anyMissing |= missing[i];
            present = Math.max(present, rows[i]);
        }
        if (present < 0) {
            return VectorBuilder.nulls(type, rows.length);
        }
        // A row that is wanted anyway stands in, so that a lazy vector evaluates no row that was not asked for.
        for (int i = 0; i < rows.length; i++) {
            valid[i] = missing[i] ? present : rows[i];
        }
        return Nulls.mask(vector.take(valid), anyMissing ? missing : null);
    }
}
