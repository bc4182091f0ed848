package dev.varve.internal.columnar.value;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.variant.Variant;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The text of a boxed value (see {@link Values}), in the two ways that Spark prints one. */
public final class ValueText {
    private ValueText() {}

    /** What CAST to STRING gives. */
    public static String cast(@Nullable Object value, DataType type, ZoneId zone) {
        return switch (value) {
            case List<?> items -> {
                boolean isArray = type instanceof ArrayType;
                StringJoiner out = new StringJoiner(", ", isArray ? "[" : "{", isArray ? "]" : "}");
                for (int i = 0; i < items.size(); i++) {
                    out.add(
                            type instanceof MapType map && items.get(i) instanceof List<?> entry
                                    ? cast(entry.get(0), map.key(), zone) + " -> "
                                            + cast(entry.get(1), map.value(), zone)
                                    : cast(items.get(i), itemType(type, i), zone));
                }
                yield out.toString();
            }
            case Long number -> ofLong(number, type, zone);
            case Double number -> NumberText.format(number, type == FLOAT);
            case BigDecimal number -> number.toPlainString();
            case Variant variant -> variant.toJson(zone);
            case byte[] bytes -> new String(bytes, UTF_8);
            case null, default -> String.valueOf(value);
        };
    }

    /** What Spark's SQL shell prints. */
    public static String display(@Nullable Object value, DataType type, ZoneId zone) {
        if (value instanceof Variant variant) {
            return variant.toJson();
        }
        if (value instanceof List<?> items) {
            List<String> parts = new ArrayList<>();
            for (int i = 0; i < items.size(); i++) {
                if (type instanceof MapType map && items.get(i) instanceof List<?> entry) {
                    parts.add(nested(entry.get(0), map.key(), zone) + ":" + nested(entry.get(1), map.value(), zone));
                } else {
                    String label = type instanceof StructType struct
                            ? '"' + struct.field(i).name() + "\":"
                            : "";
                    parts.add(label + nested(items.get(i), itemType(type, i), zone));
                }
            }
            if (type instanceof MapType) {
                Collections.sort(parts);
            }
            String body = String.join(",", parts);
            return type instanceof ArrayType ? "[" + body + "]" : "{" + body + "}";
        }
        return value instanceof Long number && type instanceof IntervalType interval
                ? IntervalText.display(number, interval)
                : cast(value, type, zone);
    }

    /** The value as an error message quotes it: short, and in quotes if it is text. */
    public static String excerpt(String text) {
        int most = 200;
        return text.length() <= most ? text : text.substring(0, text.offsetByCodePoints(0, most / 2)) + "...";
    }

    private static String nested(@Nullable Object value, DataType type, ZoneId zone) {
        return value instanceof String text ? '"' + text + '"' : display(value, type, zone);
    }

    private static DataType itemType(DataType type, int index) {
        return type instanceof StructType struct ? struct.field(index).type() : Values.elementOf(type);
    }

    private static String ofLong(long value, DataType type, ZoneId zone) {
        if (type instanceof IntervalType interval) {
            return IntervalText.literal(value, interval);
        }
        if (type == DATE) {
            return DatetimeText.formatDate(value);
        }
        return type.isDatetime()
                ? DatetimeText.formatTimestamp(value, type == TIMESTAMP ? zone : ZoneOffset.UTC)
                : Long.toString(value);
    }

    /** A type as {@code typeof} and DESCRIBE spell it, such as {@code map<string,int>}. */
    public static String typeName(DataType type) {
        if (!type.isNested()) {
            return type.sql().toLowerCase(Locale.ROOT);
        }
        StringJoiner text = new StringJoiner(
                ",", type instanceof StructType ? "struct<" : type instanceof MapType ? "map<" : "array<", ">");
        List<DataType> parts = type.children();
        for (int i = 0; i < parts.size(); i++) {
            text.add((type instanceof StructType struct ? struct.field(i).name() + ":" : "") + typeName(parts.get(i)));
        }
        return text.toString();
    }
}
