package dev.varve.internal.sql.function.core;

import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.expression.Kernel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop of its own for each common operator, since one that takes the operator as a function makes a call for each row.
 * They compute every row, NULL or not, and leave a batch in which any could be an error to the exact kernel.
 */
final class ArithmeticLoops {
    private ArithmeticLoops() {}

    static Kernel ofIntegers(String operator, Kernel exact) {
        return !List.of("+", "-", "*", "%").contains(operator)
                ? exact
                : arguments -> {
                    long[] left = arguments.longs(0).values();
                    long[] right = arguments.longs(1).values();
                    long[] results = new long[arguments.size()];
                    boolean fits = switch (operator) {
                        case "*" -> multiply(left, right, results);
                        case "%" -> remainder(left, right, results);
                        default -> add(left, right, operator.equals("+") ? 1 : -1, results);
                    };
                    return fits ? new LongVector(results.length, results, arguments.nulls()) : exact.apply(arguments);
                };
    }

    /** Operands whose two highest bits agree cannot overflow. */
    private static boolean add(long[] left, long[] right, long sign, long[] results) {
        long risks = 0;
        for (int row = 0; row < results.length; row++) {
            results[row] = left[row] + sign * right[row];
            risks |= (left[row] ^ left[row] << 1) | (right[row] ^ right[row] << 1);
        }
        return risks >= 0;
    }

    private static boolean multiply(long[] left, long[] right, long[] results) {
        long lost = 0;
        for (int row = 0; row < results.length; row++) {
            results[row] = left[row] * right[row];
            lost |= Math.multiplyHigh(left[row], right[row]) ^ (results[row] >> 63);
        }
        return lost == 0;
    }

    private static boolean remainder(long[] left, long[] right, long[] results) {
        for (int row = 0; row < results.length; row++) {
            if (right[row] == 0) {
                return false;
            }
            results[row] = left[row] % right[row];
        }
        return true;
    }

    static Kernel ofDoubles(String operator, Kernel exact) {
        return !List.of("+", "-", "*", "/").contains(operator)
                ? exact
                : arguments -> {
                    double[] left = arguments.doubles(0).values();
                    double[] right = arguments.doubles(1).values();
                    boolean[] nulls = arguments.nulls();
                    double[] results = new double[arguments.size()];
                    switch (operator) {
                        case "*" -> multiply(left, right, results);
                        case "/" -> {
                            if (!divide(left, right, nulls, results)) {
                                return exact.apply(arguments);
                            }
                        }
                        default -> add(left, right, operator.equals("+") ? 1 : -1, results);
                    }
                    return new DoubleVector(results.length, results, nulls);
                };
    }

    private static void add(double[] left, double[] right, double sign, double[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = left[row] + sign * right[row];
        }
    }

    private static void multiply(double[] left, double[] right, double[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = left[row] * right[row];
        }
    }

    private static boolean divide(double[] left, double[] right, boolean @Nullable [] nulls, double[] results) {
        for (int row = 0; row < results.length; row++) {
            if (right[row] == 0 && (nulls == null || !nulls[row])) {
                return false;
            }
            results[row] = left[row] / right[row];
        }
        return true;
    }
}
