package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import java.util.List;
import java.util.stream.IntStream;

/** Which casts exist, as in Spark's ANSI mode. */
public final class CastRules {
    private CastRules() {}

    public static boolean canCast(DataType from, DataType to) {
        if (from.equals(to) || from == VOID || to == STRING) {
            return true;
        }
        if (from == VARIANT) {
            return fitsVariant(to);
        }
        if (to == VARIANT) {
            return fitsVariant(from) && !from.contains(type -> type instanceof StructType || type instanceof MapType);
        }
        if (from.isNested() || to.isNested()) {
            return from.getClass() == to.getClass() && allCast(from.children(), to.children());
        }
        if (from == STRING) {
            return to != VOID;
        }
        if (from instanceof IntervalType source) {
            return to instanceof IntervalType target ? source.countsMonths() == target.countsMonths() : isExact(to);
        }
        if (to instanceof IntervalType) {
            return isExact(from);
        }
        if (to.isNumeric()) {
            return from.isNumeric() || from == BOOLEAN || from == TIMESTAMP;
        }
        return from.isNumeric() ? to == BOOLEAN || to == TIMESTAMP : from.isDatetime() && to.isDatetime();
    }

    /** Whether a variant can hold values of the type, with structs and maps as objects. */
    public static boolean fitsVariant(DataType type) {
        return !type.contains(part ->
                part instanceof IntervalType || part == VOID || (part instanceof MapType map && map.key() != STRING));
    }

    /** Whether the cast leaves every stored value as it is. */
    public static boolean keepsValues(DataType from, DataType to) {
        if (from instanceof DecimalType source && to instanceof DecimalType target) {
            return source.scale() == target.scale()
                    && source.precision() <= target.precision()
                    && source.storage() == target.storage();
        }
        if (from.isIntegral() && to.isIntegral()) {
            return ((Primitive) from).maxValue() <= ((Primitive) to).maxValue();
        }
        return from.equals(to) || (from == FLOAT && to == DOUBLE) || (from == STRING && to == BINARY);
    }

    private static boolean isExact(DataType type) {
        return type.isIntegral() || type instanceof DecimalType;
    }

    private static boolean allCast(List<DataType> from, List<DataType> to) {
        return from.size() == to.size()
                && IntStream.range(0, from.size()).allMatch(i -> canCast(from.get(i), to.get(i)));
    }
}
