package dev.varve.internal.columnar.value;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.DecimalBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.VariantFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Arithmetic on decimals in either of their stored forms. */
@Inline
public final class Decimals {
    /** Stands for a result that a long cannot hold, which must then be computed as a BigDecimal. */
    public static final long OVERFLOW = Long.MIN_VALUE;

    private Decimals() {}

    /** The digits of a flat vector of a decimal type, or null if some may not fit a long. */
    public static @Nullable LongVector unscaled(Vector flat) {
        return flat instanceof DecimalVector wide ? wide.unscaled() : flat.asLongs();
    }

    /** Moves the point of an unscaled value this many digits to the right, or to the left with rounding; or {@link #OVERFLOW}. */
    public static long shift(long unscaled, int digits, RoundingMode mode) {
        if (Math.abs(digits) > DecimalType.MAX_SHORT_PRECISION) {
            return OVERFLOW;
        }
        long power = VariantFormat.powerOfTen(Math.abs(digits));
        return digits >= 0 ? multiply(unscaled, power) : divide(unscaled, power, mode);
    }

    /** {@link #OVERFLOW} if the product is, or either factor. */
    public static long multiply(long left, long right) {
        long product = left * right;
        return Math.multiplyHigh(left, right) == product >> 63 && left != OVERFLOW && right != OVERFLOW
                ? product
                : OVERFLOW;
    }

    /** {@link #OVERFLOW} if either operand is, or the divisor is zero. The mode is FLOOR, CEILING, HALF_EVEN or HALF_UP. */
    public static long divide(long dividend, long divisor, RoundingMode mode) {
        if (dividend == OVERFLOW || divisor == OVERFLOW || divisor == 0) {
            return OVERFLOW;
        }
        long quotient = dividend / divisor;
        long remainder = Math.abs(dividend - quotient * divisor);
        long sign = (dividend ^ divisor) >> 63 | 1;
        long pastHalf = remainder - (Math.abs(divisor) - remainder);
        // Not negative where the quotient rounds away from zero. A branch on that would be mispredicted half the time.
        long away = mode == RoundingMode.HALF_UP
                ? pastHalf
                : mode == RoundingMode.HALF_EVEN
                        ? pastHalf - (~quotient & 1)
                        : (remainder - 1) | (mode == RoundingMode.CEILING ? sign : -sign);
        return quotient + (sign & ~(away >> 63));
    }

    /**
     * A double's digits, rounded to a scale, or {@link #OVERFLOW}. Only far enough from a half does the binary product round
     * as the decimal digits would.
     */
    public static long nearest(double value, int scale) {
        double scaled = scale >= 0 && scale <= 15 ? value * (double) VariantFormat.powerOfTen(scale) : Double.NaN;
        double rounded = Math.rint(scaled);
        return Math.abs(scaled) < 1e12 && Math.abs(scaled - rounded) < 0.499 ? (long) rounded : OVERFLOW;
    }

    /** Appends digits that have the type's scale. Appends nothing and returns false for too many, or {@link #OVERFLOW}. */
    public static boolean append(VectorBuilder builder, long unscaled, DecimalType type) {
        if (builder instanceof DecimalBuilder wide && unscaled != OVERFLOW) {
            wide.append(unscaled);
            return true;
        }
        if (builder instanceof LongBuilder longs && VariantFormat.fitsDigits(unscaled, type.precision())) {
            longs.append(unscaled);
            return true;
        }
        return false;
    }

    public static double toDouble(long unscaled, int scale) {
        // Both operands are exact doubles here, so the one division rounds correctly.
        return unscaled > -(1L << 53) && unscaled < 1L << 53 && scale <= DecimalType.MAX_SHORT_PRECISION
                ? unscaled / (double) VariantFormat.powerOfTen(scale)
                : BigDecimal.valueOf(unscaled, scale).doubleValue();
    }

    /** A row, not NULL, of a flat vector of a decimal type. */
    public static BigDecimal get(Vector vector, int row, DecimalType type) {
        return vector instanceof LongVector longs
                ? BigDecimal.valueOf(longs.get(row), type.scale())
                : ((DecimalVector) vector).get(row);
    }

    /** Appends the value rounded half up to the type's scale. Appends nothing and returns false if it does not fit. */
    public static boolean append(VectorBuilder builder, BigDecimal value, DecimalType type) {
        // Decided from the digit count first, so that 1e999999999 is never written out.
        long wholeDigits = (long) value.precision() - value.scale();
        boolean vanishes = value.signum() == 0 || wholeDigits < -type.scale();
        if (!vanishes && wholeDigits > type.wholeDigits()) {
            return false;
        }
        BigDecimal scaled = (vanishes ? BigDecimal.ZERO : value).setScale(type.scale(), RoundingMode.HALF_UP);
        if (scaled.precision() > type.precision()) {
            return false;
        }
        if (builder instanceof LongBuilder longs) {
            longs.append(scaled.unscaledValue().longValue());
        } else {
            ((DecimalBuilder) builder).append(scaled);
        }
        return true;
    }

    public static VarveException outOfRange(Object value, DecimalType type) {
        return new VarveException(
                "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
                value + " does not fit " + type.sql() + ". Use a wider type, or try_cast to get NULL instead.");
    }
}
