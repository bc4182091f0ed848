package dev.varve.internal.columnar.type;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.SMALLINT;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import java.util.List;
import java.util.function.Predicate;

/** A SQL type. Vectors carry no type of their own: {@link #storage()} says which kind of vector holds the values. */
public sealed interface DataType permits Primitive, DecimalType, IntervalType, ArrayType, MapType, StructType {
    /** The type as Spark's DDL spells it, such as {@code MAP<STRING, INT>}. */
    String sql();

    Storage storage();

    /** The types directly inside this one. */
    default List<DataType> children() {
        return List.of();
    }

    /** This type with every NOT NULL dropped, which is how queries see it. */
    default DataType nullable() {
        return this;
    }

    /** Whether this type, or one at any depth inside it, passes the test. */
    default boolean contains(Predicate<DataType> test) {
        if (test.test(this)) {
            return true;
        }
        for (DataType child : children()) {
            if (child.contains(test)) {
                return true;
            }
        }
        return false;
    }

    default boolean isIntegral() {
        return this == TINYINT || this == SMALLINT || this == INT || this == BIGINT;
    }

    default boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    default boolean isNumeric() {
        return isIntegral() || isFloating() || this instanceof DecimalType;
    }

    default boolean isDatetime() {
        return this == DATE || this == TIMESTAMP || this == TIMESTAMP_NTZ;
    }

    default boolean isNested() {
        return storage() == Storage.ARRAY || storage() == Storage.STRUCT;
    }

    /** Whether values can be compared, sorted and joined on. */
    default boolean isOrderable() {
        return !contains(type -> type == VARIANT || type instanceof MapType);
    }
}
