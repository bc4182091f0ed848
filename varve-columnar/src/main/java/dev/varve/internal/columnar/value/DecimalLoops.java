package dev.varve.internal.columnar.value;

import static dev.varve.internal.columnar.value.Decimals.OVERFLOW;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.VariantFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * {@link Decimals}' arithmetic on the unscaled values of whole batches. It computes every row, NULL or not, and gives
 * {@link Decimals#OVERFLOW} for those that need a BigDecimal.
 */
public final class DecimalLoops {
    private DecimalLoops() {}

    /** The digits of a flat vector of integers or decimals. The caller must not change them. */
    public static long[] digits(Vector flat) {
        LongVector unscaled = Decimals.unscaled(flat);
        return unscaled == null
                ? overflows(flat.size())
                : unscaled.values().length == flat.size()
                        ? unscaled.values()
                        : Arrays.copyOf(unscaled.values(), flat.size());
    }

    public static long[] overflows(int size) {
        long[] results = new long[size];
        Arrays.fill(results, OVERFLOW);
        return results;
    }

    /** Moves the point this many digits to the right, or to the left with rounding. */
    public static long[] shift(long[] values, int digits, RoundingMode mode) {
        if (digits == 0) {
            return values;
        }
        if (Math.abs(digits) > DecimalType.MAX_SHORT_PRECISION) {
            return overflows(values.length);
        }
        long power = VariantFormat.powerOfTen(Math.abs(digits));
        return digits > 0 ? multiply(values, power) : divide(values, power, mode);
    }

    private static long[] multiply(long[] values, long factor) {

        long[] results = new long[values.length];
        for (int row = 0; row < results.length; row++) {
            results[row] = Decimals.multiply(values[row], factor);
        }
        return results;
    }

    private static long[] divide(long[] values, long divisor, RoundingMode mode) {
        long[] results = new long[values.length];
        for (int row = 0; row < results.length; row++) {
            results[row] = Decimals.divide(values[row], divisor, mode);
        }
        return results;
    }

    /** {@code sign} is 1 to add and -1 to subtract. */
    public static long[] add(long[] left, long[] right, long sign) {
        long[] results = new long[left.length];
        for (int row = 0; row < results.length; row++) {
            long first = left[row];
            long second = sign * right[row];
            long sum = first + second;
            results[row] =
                    first == OVERFLOW || second == OVERFLOW || ((first ^ sum) & (second ^ sum)) < 0 ? OVERFLOW : sum;
        }
        return results;
    }

    public static long[] multiply(long[] left, long[] right) {
        long[] results = new long[left.length];
        for (int row = 0; row < results.length; row++) {
            results[row] = Decimals.multiply(left[row], right[row]);
        }
        return results;
    }

    /** Rounds half up. */
    public static long[] divide(long[] left, long[] right) {
        long[] results = new long[left.length];
        for (int row = 0; row < results.length; row++) {
            results[row] = Decimals.divide(left[row], right[row], RoundingMode.HALF_UP);
        }
        return results;
    }

    /** Digits that have the type's scale as a vector of it, or null if those of some row do not fit. */
    public static @Nullable Vector vector(long[] digits, boolean @Nullable [] nulls, DecimalType type) {
        long limit = type.isShort() ? VariantFormat.powerOfTen(type.precision()) - 1 : Long.MAX_VALUE;
        for (int row = 0; row < digits.length; row++) {
            if ((digits[row] < -limit || digits[row] > limit) && (nulls == null || !nulls[row])) {
                return null;
            }
        }
        return type.isShort()
                ? new LongVector(digits.length, digits, nulls)
                : new DecimalVector(digits.length, type.scale(), digits, null, nulls);
    }

    /** The same, with the exact value for each row whose digits do not fit. */
    public static Vector vector(
            long[] digits, boolean @Nullable [] nulls, DecimalType type, IntFunction<BigDecimal> exact) {
        Vector whole = vector(digits, nulls, type);
        if (whole != null) {
            return whole;
        }
        VectorBuilder out = VectorBuilder.of(type, digits.length);
        for (int row = 0; row < digits.length; row++) {
            if (nulls != null && nulls[row]) {
                out.appendNull();
            } else if (!Decimals.append(out, digits[row], type)) {
                Values.append(out, exact.apply(row), type);
            }
        }
        return out.build();
    }
}
