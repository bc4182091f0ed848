package dev.varve.internal.parquet.write;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file holds in a column that is not inside an array or map, or at a shredded scalar path of such a variant.
 *
 * <p>A bound is a Long (booleans as 0 and 1, days, microseconds), Double, BigDecimal, String or byte[]. Long strings
 * are shortened so that they remain bounds. There are none for nested types, without values, or if there is a NaN.
 *
 * @param column the names from the top-level column down through structs
 * @param path null for the column itself
 * @param nullCount the rows without a value; at a path, those without a value of this type
 * @param complete false if some rows hold a value of another type at the path, which the bounds do not cover
 */
public record ColumnStatistics(
        List<String> column,
        @Nullable VariantPath path,
        DataType type,
        long nullCount,
        @Nullable Object min,
        @Nullable Object max,
        boolean complete) {}
