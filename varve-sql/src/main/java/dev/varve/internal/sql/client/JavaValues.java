package dev.varve.internal.sql.client;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.SMALLINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.Utf8;
import dev.varve.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts between SQL values and the Java classes that users know them by. */
public final class JavaValues {
    private static final Map<Class<?>, DataType> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, BOOLEAN),
            Map.entry(Byte.class, TINYINT),
            Map.entry(Short.class, SMALLINT),
            Map.entry(Integer.class, INT),
            Map.entry(Long.class, BIGINT),
            Map.entry(Float.class, FLOAT),
            Map.entry(Double.class, DOUBLE),
            Map.entry(String.class, STRING),
            Map.entry(byte[].class, BINARY),
            Map.entry(LocalDate.class, DATE),
            Map.entry(Instant.class, TIMESTAMP),
            Map.entry(LocalDateTime.class, TIMESTAMP_NTZ),
            Map.entry(Duration.class, IntervalType.DAY_TO_SECOND),
            Map.entry(Variant.class, VARIANT));

    private JavaValues() {}

    /** The SQL type that is read as this class, or null if there is no single one. */
    static @Nullable DataType typeOf(Class<?> javaClass) {
        return TYPES.get(javaClass);
    }

    /** From a value that is boxed as {@link Values} describes. */
    static @Nullable Object toJava(@Nullable Object value, DataType type) {
        if (value instanceof Long number) {
            return fromLong(number, type);
        }
        if (value instanceof Double number && type == FLOAT) {
            return number.floatValue();
        }
        if (!(value instanceof List<?> items)) {
            return value;
        }
        if (type instanceof ArrayType array) {
            List<@Nullable Object> elements = new ArrayList<>();
            items.forEach(item -> elements.add(toJava(item, array.element())));
            return elements;
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i++) {
            if (type instanceof MapType map && items.get(i) instanceof List<?> entry) {
                entries.put(toJava(entry.get(0), map.key()), toJava(entry.get(1), map.value()));
            } else {
                Field field = ((StructType) type).field(i);
                entries.put(field.name(), toJava(items.get(i), field.type()));
            }
        }
        return entries;
    }

    private static Object fromLong(long value, DataType type) {
        if (type instanceof IntervalType interval) {
            return interval.countsMonths()
                    ? Period.ofMonths((int) value).normalized()
                    : Duration.of(value, ChronoUnit.MICROS);
        }
        return switch ((Primitive) type) {
            case TINYINT -> (Object) (byte) value;
            case SMALLINT -> (Object) (short) value;
            case INT -> (Object) (int) value;
            case DATE -> LocalDate.ofEpochDay(value);
            case TIMESTAMP -> Datetimes.instant(value);
            case TIMESTAMP_NTZ -> Datetimes.local(value);
            default -> (Object) value;
        };
    }

    public static Constant toConstant(@Nullable Object value) {
        return switch (value) {
            case null -> Constant.NULL;
            case BigInteger integer -> toConstant(new BigDecimal(integer));
            case BigDecimal decimal -> {
                if (!Scalars.fitsDecimal(decimal)) {
                    throw new VarveException(
                            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
                            "The parameter " + ValueText.excerpt(decimal.toString())
                                    + " has more than 38 digits. Round it, or pass a double.");
                }
                BigDecimal plain = decimal.scale() < 0 ? decimal.setScale(0) : decimal;
                yield Constant.of(plain, DecimalType.of(plain));
            }
            case OffsetDateTime time -> toConstant(time.toInstant());
            case ZonedDateTime time -> toConstant(time.toInstant());
            case Period period
            when period.equals(period.withDays(0)) -> Constant.of(period.toTotalMonths(), IntervalType.YEAR_TO_MONTH);
            case UUID _, Character _ -> toConstant(value.toString());
            default -> typedByClass(value);
        };
    }

    private static Constant typedByClass(Object value) {
        DataType type = TYPES.get(value.getClass());
        if (type == null) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.LITERAL_TYPE",
                    "A " + value.getClass().getName()
                            + " cannot be a parameter. Pass a string, number, date, time or Variant.");
        }
        if (value instanceof Variant variant) {
            variant.validate();
        }
        try {
            return Constant.of(boxed(value), type);
        } catch (ArithmeticException overflow) {
            throw new VarveException(
                    "DATETIME_OVERFLOW",
                    "The parameter " + value + " is out of the range of " + type.sql()
                            + ". Pass a nearer one, or NULL.");
        }
    }

    private static Object boxed(Object value) {
        return switch (value) {
            case String text -> Utf8.encode(text);
            case LocalDate date -> (long) Math.toIntExact(date.toEpochDay());
            case Instant instant -> Datetimes.micros(instant);
            case LocalDateTime local -> Datetimes.micros(local);
            case Duration duration -> duration.dividedBy(ChronoUnit.MICROS.getDuration());
            default -> value;
        };
    }
}
