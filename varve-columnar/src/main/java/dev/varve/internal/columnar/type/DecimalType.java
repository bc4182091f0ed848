package dev.varve.internal.columnar.type;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.SMALLINT;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An exact number of {@code precision} digits, {@code scale} of them after the point. */
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;

    /** Up to this many digits, a value is held as an unscaled long. */
    public static final int MAX_SHORT_PRECISION = 18;

    private static final int MIN_ADJUSTED_SCALE = 6;

    /** The smallest type that holds the value. */
    public static DecimalType of(BigDecimal value) {
        int scale = Math.max(value.scale(), 0);
        return new DecimalType(Math.max(value.precision() - value.scale(), 0) + scale, scale);
    }

    /** The decimal type that holds every value of an integer or decimal type. */
    public static DecimalType holding(DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal;
        }
        return new DecimalType(type == TINYINT ? 3 : type == SMALLINT ? 5 : type == INT ? 10 : 20, 0);
    }

    public static DecimalType bounded(int precision, int scale) {
        return new DecimalType(Math.min(precision, MAX_PRECISION), Math.min(scale, MAX_PRECISION));
    }

    /** Spark's rule for results past 38 digits: give up fraction digits, down to six, to keep the whole ones. */
    public static DecimalType adjusted(int precision, int scale) {
        if (precision <= MAX_PRECISION) {
            return new DecimalType(precision, scale);
        }
        int kept = Math.max(MAX_PRECISION - (precision - scale), Math.min(scale, MIN_ADJUSTED_SCALE));
        return new DecimalType(MAX_PRECISION, kept);
    }

    public boolean isShort() {
        return precision <= MAX_SHORT_PRECISION;
    }

    public int wholeDigits() {
        return precision - scale;
    }

    @Override
    public String sql() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }

    @Override
    public Storage storage() {
        return isShort() ? Storage.LONG : Storage.DECIMAL;
    }

    // Written out, since a record's own cost a new process's first query over 10 ms to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DecimalType type && precision == type.precision && scale == type.scale;
    }

    @Override
    public int hashCode() {
        return precision * 64 + scale;
    }
}
