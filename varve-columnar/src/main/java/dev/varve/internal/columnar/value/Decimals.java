package dev.varve.internal.columnar.value;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.DecimalBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.VariantFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on decimals in either of their stored forms. */
public final class Decimals {
    /** What {@link #rescale} returns for a result of more than 18 digits. */
    public static final long OVERFLOW = Long.MIN_VALUE;

    private Decimals() {}

    /** An unscaled value in a short decimal type, rounded half up, or {@link #OVERFLOW}. Scales are up to 18. */
    public static long rescale(long unscaled, int scale, DecimalType to) {
        int shift = to.scale() - scale;
        if (shift >= 0) {
            long limit = VariantFormat.powerOfTen(to.precision() - shift);
            return unscaled < limit && unscaled > -limit ? unscaled * VariantFormat.powerOfTen(shift) : OVERFLOW;
        }
        long divisor = VariantFormat.powerOfTen(-shift);
        long rounded = unscaled / divisor;
        if (Math.abs(unscaled % divisor) * 2 >= divisor) {
            rounded += Long.signum(unscaled);
        }
        return Math.abs(rounded) < VariantFormat.powerOfTen(to.precision()) ? rounded : OVERFLOW;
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
