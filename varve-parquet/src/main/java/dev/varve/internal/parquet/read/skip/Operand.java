package dev.varve.internal.parquet.read.skip;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.variant.VariantPath;
import java.util.List;

/**
 * What a predicate tests: a column, or a field of its structs, or a path in the variant there, cast to a type.
 *
 * @param column a position in the table's schema
 * @param fields the position of a field in each struct on the way down
 * @param path the root unless the field is a variant
 */
public record Operand(int column, List<Integer> fields, VariantPath path, DataType type) {
    public static Operand ofColumn(int column, DataType type) {
        return new Operand(column, List.of(), VariantPath.ROOT, type);
    }

    public static Operand ofPath(int column, VariantPath path, DataType type) {
        return new Operand(column, List.of(), path, type);
    }
}
