package dev.varve.internal.delta.data;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.parquet.write.ColumnStatistics;
import dev.varve.internal.parquet.write.FileSummary;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what the Parquet writer saw into the statistics of an add action. */
final class StatisticsWriter {
    /** Every reader of the log pays for each bound, so only a variant's most common paths get them. */
    private static final int MAX_VARIANT_PATHS = 64;

    private static final long FIRST_DAY = -719_162;
    private static final long LAST_DAY = 2_932_895;

    private StatisticsWriter() {}

    static String toJson(FileSummary file) {
        Tree mins = new Tree();
        Tree maxes = new Tree();
        Tree nullCounts = new Tree();
        Map<List<String>, List<ColumnStatistics>> variants = new HashMap<>();
        for (ColumnStatistics column : file.statistics()) {
            if (column.path() != null) {
                if (column.complete() && column.min() != null && column.max() != null) {
                    variants.putIfAbsent(column.column(), new ArrayList<>());
                    variants.get(column.column()).add(column);
                }
            } else if (!(column.type() instanceof StructType)) {
                nullCounts.put(
                        column.column(),
                        new VariantBuilder().appendLong(column.nullCount()).build());
                mins.put(column.column(), bound(column.min(), column.type(), false));
                maxes.put(column.column(), bound(column.max(), column.type(), true));
            }
        }
        for (Map.Entry<List<String>, List<ColumnStatistics>> variant : variants.entrySet()) {
            List<ColumnStatistics> paths = variant.getValue();
            if (paths.size() > MAX_VARIANT_PATHS) {
                paths.sort(Comparator.comparingLong(ColumnStatistics::nullCount));
                paths = paths.subList(0, MAX_VARIANT_PATHS);
            }
            mins.put(variant.getKey(), variantBounds(paths, false));
            maxes.put(variant.getKey(), variantBounds(paths, true));
        }
        VariantBuilder out =
                new VariantBuilder().beginObject().key("numRecords").appendLong(file.rows());
        mins.write(out.key("minValues"));
        maxes.write(out.key("maxValues"));
        nullCounts.write(out.key("nullCount"));
        return out.endObject().build().toJson();
    }

    /** A column's bound as JSON, or null where Delta has no spelling for it. */
    private static @Nullable Variant bound(@Nullable Object value, DataType type, boolean upper) {
        if (value == null || type == Primitive.BOOLEAN || type == Primitive.BINARY) {
            return null;
        }
        if (value instanceof Double number && !Double.isFinite(number)) {
            return null;
        }
        VariantBuilder out = new VariantBuilder();
        if (!type.isDatetime()) {
            return append(out, value, type).build();
        }
        long number = (Long) value;
        long day = type == Primitive.DATE ? number : Datetimes.days(number);
        if (day < FIRST_DAY || day > LAST_DAY) {
            return null;
        }
        if (type == Primitive.DATE) {
            return out.appendString(LocalDate.ofEpochDay(day).toString()).build();
        }
        String text = Instant.ofEpochMilli(Math.floorDiv(number + (upper ? 999 : 0), 1000))
                .toString();
        return out.appendString(type == Primitive.TIMESTAMP ? text : text.replace("Z", ""))
                .build();
    }

    private static Variant variantBounds(List<ColumnStatistics> paths, boolean upper) {
        VariantBuilder out = new VariantBuilder().beginObject();
        for (ColumnStatistics path : paths) {
            String key = VariantBounds.key(requireNonNull(path.path()));
            if (key != null && path.type() != Primitive.BOOLEAN && path.type() != Primitive.BINARY) {
                append(out.key(key), requireNonNull(upper ? path.max() : path.min()), path.type());
            }
        }
        return new VariantBuilder()
                .appendString(VariantBounds.encode(out.endObject().build()))
                .build();
    }

    private static VariantBuilder append(VariantBuilder out, Object value, DataType type) {
        return switch (value) {
            case String text -> out.appendString(text);
            case BigDecimal decimal -> out.appendDecimal(decimal);
            case Double number ->
                type == Primitive.FLOAT ? out.appendFloat(number.floatValue()) : out.appendDouble(number);
            default ->
                type.isDatetime()
                        ? out.appendTemporal(VariantType.valueOf(type.sql()), (Long) value)
                        : out.appendLong((Long) value);
        };
    }

    /** Values by column, nested as the schema is. */
    private static final class Tree {
        private final Map<String, Tree> children = new HashMap<>();
        private @Nullable Variant value;

        void put(List<String> names, @Nullable Variant leaf) {
            if (leaf != null) {
                Tree node = this;
                for (String name : names) {
                    Tree added = new Tree();
                    node = Objects.requireNonNullElse(node.children.putIfAbsent(name, added), added);
                }
                node.value = leaf;
            }
        }

        void write(VariantBuilder out) {
            if (value != null) {
                out.append(value);
                return;
            }
            out.beginObject();
            for (Map.Entry<String, Tree> child : children.entrySet()) {
                child.getValue().write(out.key(child.getKey()));
            }
            out.endObject();
        }
    }
}
