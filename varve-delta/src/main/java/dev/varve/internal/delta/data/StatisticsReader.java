package dev.varve.internal.delta.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.Summary;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Summarizes an operand from the statistics of an add action. */
final class StatisticsReader {
    private static final CastOptions LENIENT = new CastOptions(false, ZoneOffset.UTC);

    private StatisticsReader() {}

    static Summary summarize(AddFile file, TableMetadata table, Operand operand) {
        DeltaField field = table.root().children().get(operand.column());
        List<String> names = new ArrayList<>(List.of(table.storedName(field)));
        for (int position : operand.fields()) {
            field = field.children().get(position);
            names.add(table.storedName(field));
        }
        DeltaField leaf = field;
        Object key = List.of(names, field.type(), operand.path(), operand.type());
        return file.summary(key, () -> summarize(file.statistics(), names, leaf, operand));
    }

    private static Summary summarize(Variant statistics, List<String> names, DeltaField field, Operand operand) {
        Variant count = find(statistics, "nullCount", names);
        long nulls = count != null && count.type() == VariantType.LONG ? count.getLong() : -1;
        if (nulls >= 0 && nulls == Json.number(statistics, "numRecords", -1)) {
            return Summary.ONLY_NULLS;
        }
        Variant min = find(statistics, "minValues", names);
        Variant max = find(statistics, "maxValues", names);
        DataType type = field.type();
        if (type == Primitive.VARIANT) {
            return ofPath(min, max, operand);
        }
        boolean bounded = !type.isNested() && type != Primitive.BINARY;
        // A FLOAT's bound is rounded for printing, which makes it no bound once the column is widened.
        if (!bounded || (type == Primitive.DOUBLE && field.hasMetadata("delta.typeChanges"))) {
            return Summary.between(null, null, nulls != 0, true).cast(type, operand.type());
        }
        return between(min, max, type, nulls != 0).cast(type, operand.type());
    }

    private static @Nullable Variant find(Variant statistics, String kind, List<String> names) {
        Variant found = Json.optional(statistics, kind);
        for (String name : names) {
            found = Json.optional(found, name);
        }
        return found;
    }

    private static Summary ofPath(@Nullable Variant mins, @Nullable Variant maxes, Operand operand) {
        String key = VariantBounds.key(operand.path());
        Variant min = pathBound(mins, key);
        Variant max = pathBound(maxes, key);
        if (min == null || max == null || min.type() != max.type()) {
            return Summary.UNKNOWN;
        }
        DataType type = switch (min.type()) {
            case LONG -> Primitive.BIGINT;
            case FLOAT, DOUBLE, STRING, DATE, TIMESTAMP, TIMESTAMP_NTZ ->
                Primitive.valueOf(min.type().name());
            case DECIMAL ->
                new DecimalType(
                        DecimalType.MAX_PRECISION,
                        Math.max(
                                0,
                                Math.max(
                                        min.getDecimal().scale(),
                                        max.getDecimal().scale())));
            default -> null;
        };
        return type == null ? Summary.UNKNOWN : between(min, max, type, true).cast(type, operand.type());
    }

    private static @Nullable Variant pathBound(@Nullable Variant encoded, @Nullable String key) {
        return key == null || encoded == null || encoded.type() != VariantType.STRING
                ? null
                : Json.optional(VariantBounds.decode(encoded.getString()), key);
    }

    /** Writers cut strings short, drop microseconds and overlook NaN, so the upper bound allows for all three. */
    private static Summary between(@Nullable Variant min, @Nullable Variant max, DataType type, boolean mayBeNull) {
        Object upper = cast(max, type);
        if (upper instanceof String text) {
            byte[] prefix = text.getBytes(UTF_8);
            byte[] above = Arrays.copyOf(prefix, prefix.length + 1);
            above[prefix.length] = (byte) 0xFF;
            upper = above;
        } else if (upper instanceof Long micros && type.isDatetime() && type != Primitive.DATE) {
            upper = Math.max(micros, micros + 999);
        }
        return Summary.between(cast(min, type), upper, mayBeNull, type.isFloating());
    }

    private static @Nullable Object cast(@Nullable Variant bound, DataType type) {
        // A decimal that was written with an exponent has been parsed as a double, which may have rounded it.
        if (bound == null || (bound.type() == VariantType.DOUBLE && type instanceof DecimalType)) {
            return null;
        }
        Vector vector = Values.vector(Primitive.VARIANT, List.of(bound));
        return Values.get(Casts.cast(vector, Primitive.VARIANT, type, LENIENT), 0, type);
    }
}
