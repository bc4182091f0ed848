package dev.varve.internal.parquet.read.skip;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Vector;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an operand's values over some rows. It errs towards allowing a value, and says nothing at all where
 * a cast might fail, so that skipping hides no error either.
 *
 * @param min no value is less; strings are their UTF-8 bytes
 * @param max no value is greater, except NaN
 * @param mayContain a dearer test of one value, against a dictionary or a bloom filter
 */
public record Summary(
        boolean mayBeNull,
        boolean mayBeValue,
        @Nullable Object min,
        @Nullable Object max,
        boolean mayBeNaN,
        @Nullable Predicate<Object> mayContain) {

    public static final Summary UNKNOWN = new Summary(true, true, null, null, true, null);
    public static final Summary ONLY_NULLS = new Summary(true, false, null, null, false, null);

    private static final CastOptions LENIENT = new CastOptions(false, ZoneOffset.UTC);

    /** Values between two bounds, boxed as literals are. Either may be unknown. */
    public static Summary between(@Nullable Object min, @Nullable Object max, boolean mayBeNull, boolean mayBeNaN) {
        boolean usable = !isNaN(min) && !isNaN(max);
        return new Summary(
                mayBeNull,
                true,
                usable && min != null ? comparable(min) : null,
                usable && max != null ? comparable(max) : null,
                mayBeNaN || !usable,
                null);
    }

    /** The only row of a vector, cast to another type. */
    public static Summary ofConstant(Vector value, DataType stored, DataType type) {
        Object boxed = Values.get(value, 0, stored);
        return boxed == null ? ONLY_NULLS : between(boxed, boxed, false, false).cast(stored, type);
    }

    /** Bounds survive only a cast that keeps the order and succeeds at both ends, and so everywhere between. */
    public Summary cast(DataType from, DataType to) {
        if (!mayBeValue || from.equals(to) || (from.isIntegral() && to == Primitive.BIGINT)) {
            return this;
        }
        boolean keepsOrder = from.isFloating() ? to == Primitive.DOUBLE : from.isNumeric() && to.isNumeric();
        if (!keepsOrder || min == null || max == null) {
            return UNKNOWN;
        }
        Vector bounds = Casts.cast(Values.vector(from, List.of(min, max)), from, to, LENIENT);
        if (bounds.isNull(0) || bounds.isNull(1)) {
            return UNKNOWN;
        }
        return between(Values.get(bounds, 0, to), Values.get(bounds, 1, to), mayBeNull, mayBeNaN && from.isFloating());
    }

    /** The rows of both summaries. */
    Summary union(Summary other) {
        boolean anyNull = mayBeNull || other.mayBeNull;
        if (!mayBeValue || !other.mayBeValue) {
            return (mayBeValue ? this : other).withNulls(anyNull);
        }
        Object least = min == null || other.min == null ? null : compare(min, other.min) <= 0 ? min : other.min;
        Object most = max == null || other.max == null ? null : compare(max, other.max) >= 0 ? max : other.max;
        return new Summary(anyNull, true, least, most, mayBeNaN || other.mayBeNaN, null);
    }

    Summary withNulls(boolean nulls) {
        return new Summary(nulls, mayBeValue, min, max, mayBeNaN, mayContain);
    }

    Summary withMembership(@Nullable Predicate<Object> test) {
        return new Summary(mayBeNull, mayBeValue, min, max, mayBeNaN, test);
    }

    static Object comparable(Object literal) {
        return literal instanceof String text ? text.getBytes(UTF_8) : literal;
    }

    static boolean isNaN(@Nullable Object value) {
        return value instanceof Double number && number.isNaN();
    }

    /** SQL's order: the two zeros are equal, and NaN is above every number. */
    static int compare(Object left, Object right) {
        return switch (left) {
            case Long number -> Long.compare(number, ((Number) right).longValue());
            case Double number -> Double.compare(number + 0.0, ((Number) right).doubleValue() + 0.0);
            case byte[] bytes -> Arrays.compareUnsigned(bytes, (byte[]) right);
            case Boolean flag -> flag.compareTo((Boolean) right);
            default -> ((BigDecimal) left).compareTo((BigDecimal) right);
        };
    }
}
