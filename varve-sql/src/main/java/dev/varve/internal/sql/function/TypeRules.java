package dev.varve.internal.sql.function;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spark's ANSI rules for mixing types. */
public final class TypeRules {
    private TypeRules() {}

    /** The type that holds the values of all, or null. Strings are considered last, since they adapt to the rest. */
    public static @Nullable DataType common(List<DataType> types) {
        DataType common = VOID;
        boolean anyString = false;
        for (DataType type : types) {
            anyString |= type == STRING;
            common = type == STRING ? common : common(common, type);
            if (common == null) {
                return null;
            }
        }
        return anyString ? common(common, STRING) : common;
    }

    public static @Nullable DataType common(DataType left, DataType right) {
        if (left.equals(right) || right == VOID) {
            return left;
        }
        if (left == VOID) {
            return right;
        }
        if (left.isNumeric() && right.isNumeric()) {
            return commonNumber(left, right);
        }
        if (left == STRING || right == STRING) {
            DataType other = left == STRING ? right : left;
            if (other.isNumeric()) {
                return other.isIntegral() ? BIGINT : DOUBLE;
            }
            return other.isNested() || other instanceof IntervalType ? null : other;
        }
        if (left.isDatetime() && right.isDatetime()) {
            return left == TIMESTAMP || right == TIMESTAMP ? TIMESTAMP : TIMESTAMP_NTZ;
        }
        if (left instanceof IntervalType first && right instanceof IntervalType second) {
            return first.countsMonths() == second.countsMonths() ? first.span(second) : null;
        }
        return left.isNested() && left.getClass() == right.getClass() ? commonNested(left, right) : null;
    }

    private static DataType commonNumber(DataType left, DataType right) {
        if (left.isFloating() || right.isFloating()) {
            return DOUBLE;
        }
        if (left.isIntegral() && right.isIntegral()) {
            return CastRules.keepsValues(left, right) ? right : left;
        }
        DecimalType first = DecimalType.holding(left);
        DecimalType second = DecimalType.holding(right);
        int whole = Math.max(first.wholeDigits(), second.wholeDigits());
        int scale = Math.min(Math.max(first.scale(), second.scale()), DecimalType.MAX_PRECISION - whole);
        return new DecimalType(whole + scale, scale);
    }

    private static @Nullable DataType commonNested(DataType left, DataType right) {
        List<DataType> parts = new ArrayList<>(left.children());
        if (parts.size() != right.children().size()) {
            return null;
        }
        for (int i = 0; i < parts.size(); i++) {
            DataType part = common(parts.get(i), right.children().get(i));
            if (part == null) {
                return null;
            }
            parts.set(i, part);
        }
        if (left instanceof StructType struct) {
            List<Field> fields = new ArrayList<>();
            for (Field field : struct.fields()) {
                fields.add(new Field(field.name(), parts.get(fields.size())));
            }
            return new StructType(fields);
        }
        return left instanceof MapType ? new MapType(parts.get(0), parts.get(1)) : new ArrayType(parts.get(0));
    }

    /** Whether an argument of one type is silently cast to the type that a function wants. */
    public static boolean coerces(DataType from, DataType to) {
        if (from.equals(to) || from == VOID) {
            return true;
        }
        if (from.isNested() || to.isNested()) {
            return from instanceof ArrayType source
                    && to instanceof ArrayType target
                    && coerces(source.element(), target.element());
        }
        return (from == STRING && to != VARIANT)
                || to == STRING
                || (from.isNumeric() && to.isNumeric())
                || (from.isDatetime() && to.isDatetime());
    }

    /** The type that an operand of an operator counts as, beside another. */
    public static DataType beside(Expression operand, Expression other) {
        boolean countsDigits =
                other.type() instanceof DecimalType && operand.type().isIntegral() && operand.type() != TINYINT;
        return countsDigits && operand instanceof Constant constant && constant.isLiteral() && !constant.isNull()
                ? DecimalType.of(BigDecimal.valueOf(constant.vector().asLongs().get(0)))
                : operand.type();
    }

    /** What to tell someone who sorts, groups or compares by a type that allows none of it. */
    public static String notOrderable(Expression operand) {
        return operand + " is of type " + operand.type().sql() + ", which has no order or equality."
                + (operand.type() == VARIANT
                        ? " Cast it to the type that you expect, such as " + operand + "::STRING."
                        : " Use its parts, or to_json of it.");
    }
}
