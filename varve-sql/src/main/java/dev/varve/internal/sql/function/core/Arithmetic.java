package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.TypeRules;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** The arithmetic operators, with Spark's ANSI result types and errors. */
public final class Arithmetic extends Family {
    public Arithmetic() {
        super("Numbers");
        define("+|-|*|/|%(left, right)", "Arithmetic on numbers, dates, timestamps and intervals.", Arithmetic::binary);
        define("div(dividend, divisor)", "The whole part of the quotient, as a BIGINT.", Arithmetic::binary);
        define("pmod(dividend, divisor)", "The remainder, made positive.", Arithmetic::binary);
        define("mod(dividend, divisor)", "The remainder.", call -> call.call("%", call.argument(0), call.argument(1)));
        define(
                "try_add|try_subtract|try_multiply|try_divide|try_mod(left, right)",
                "Arithmetic that gives NULL instead of an overflow or a division by zero.",
                Arithmetic::lenient);
        define("negative|abs(value)", "The number or interval with its sign changed, or dropped.", Arithmetic::sign);
        define("positive(value)", "The number itself.", call -> {
            signed(call);
            return call.argument(0);
        });
        define("&(left, right)", "Bitwise AND.", call -> bitwise(call, (left, right) -> left & right));
        define("^(left, right)", "Bitwise exclusive OR.", call -> bitwise(call, (left, right) -> left ^ right));
        define("|(left, right)", "Bitwise OR.", call -> bitwise(call, (left, right) -> left | right));
        define(
                "~(value)",
                "Bitwise NOT.",
                call -> call.require(0, call.type(0).isIntegral(), "an integer")
                        .returns(call.type(0), Kernels.longs(value -> ~value)));
    }

    private static Expression binary(Invocation call) {
        Expression left = call.argument(0);
        Expression right = call.argument(1);
        if (DatetimeArithmetic.applies(left.type()) || DatetimeArithmetic.applies(right.type())) {
            return DatetimeArithmetic.bind(call);
        }
        DataType type = TypeRules.common(left.type(), right.type());
        if (type == null) {
            throw Comparisons.differentTypes(call);
        }
        boolean whole = call.name().equals("div");
        if (type == VOID) {
            type = whole ? BIGINT : DOUBLE;
        }
        if (!type.isNumeric() || (whole && type.isFloating())) {
            throw wrongType(call, type);
        }
        if (type instanceof DecimalType) {
            call.cast(0, left.type() == VOID ? type : DecimalType.holding(TypeRules.beside(left, right)));
            call.cast(1, right.type() == VOID ? type : DecimalType.holding(TypeRules.beside(right, left)));
            return DecimalArithmetic.bind(call);
        }
        type = call.name().equals("/") ? DOUBLE : whole ? BIGINT : type;
        return call.cast(0, type)
                .cast(1, type)
                .returns(
                        type,
                        type.isIntegral()
                                ? integers(call.name(), (Primitive) type)
                                : floating(call.name(), type == FLOAT));
    }

    private static VarveException wrongType(Invocation call, DataType type) {
        return call.mismatch("BINARY_OP_WRONG_TYPE", "it does not take " + type.sql() + ". Cast the operands.");
    }

    private static Kernel integers(String operator, Primitive type) {
        Kernel checked = switch (operator) {
            case "+" -> Kernels.longPairs(Math::addExact);
            case "-" -> Kernels.longPairs(Math::subtractExact);
            case "*" -> Kernels.longPairs(Math::multiplyExact);
            case "div" ->
                Kernels.longPairs(
                        (left, right) -> right == -1 ? Math.negateExact(left) : left / nonZero(right, operator));
            case "%" -> Kernels.longPairs((left, right) -> left % nonZero(right, operator));
            default ->
                Kernels.longPairs((left, right) -> {
                    long remainder = left % nonZero(right, operator);
                    return remainder < 0 ? (remainder + right) % right : remainder;
                });
        };
        Kernel exact = ArithmeticLoops.ofIntegers(operator, checked);
        return type == BIGINT
                ? exact
                : arguments -> inRange(exact.apply(arguments).asLongs(), type, true);
    }

    private static Vector inRange(LongVector results, Primitive type, boolean binary) {
        long max = type.maxValue();
        for (int row = 0; row < results.size(); row++) {
            long value = results.get(row);
            if ((value > max || value < ~max) && !results.isNull(row)) {
                throw new VarveException(
                        binary && type != INT ? "BINARY_ARITHMETIC_OVERFLOW" : "ARITHMETIC_OVERFLOW",
                        "The result " + value + " does not fit " + type.sql()
                                + ". Cast an operand to BIGINT, or use a try_ function to get NULL.");
            }
        }
        return results;
    }

    private static Kernel floating(String operator, boolean isFloat) {
        DoubleBinaryOperator exact = switch (operator) {
            case "+" -> (left, right) -> left + right;
            case "-" -> (left, right) -> left - right;
            case "*" -> (left, right) -> left * right;
            case "/" -> (left, right) -> left / nonZero(right, operator);
            case "%" -> (left, right) -> left % nonZero(right, operator);
            default ->
                (left, right) -> {
                    double remainder = left % nonZero(right, operator);
                    return remainder < 0 ? (remainder + right) % right : remainder;
                };
        };
        return isFloat
                ? Kernels.doublePairs((left, right) -> (float) exact.applyAsDouble(left, right))
                : ArithmeticLoops.ofDoubles(operator, Kernels.doublePairs(exact));
    }

    static long nonZero(long divisor, String operator) {
        if (divisor == 0) {
            throw byZero(operator);
        }
        return divisor;
    }

    private static double nonZero(double divisor, String operator) {
        if (divisor == 0) {
            throw byZero(operator);
        }
        return divisor;
    }

    private static VarveException byZero(String operator) {
        return operator.equals("/") || operator.equals("div")
                ? new VarveException("DIVIDE_BY_ZERO", "The divisor is zero. Use try_divide to get NULL instead.")
                : new VarveException("REMAINDER_BY_ZERO", "The divisor is zero. Use try_mod to get NULL instead.");
    }

    private static Expression lenient(Invocation call) {
        String operator = switch (call.name()) {
            case "try_add" -> "+";
            case "try_subtract" -> "-";
            case "try_multiply" -> "*";
            case "try_divide" -> "/";
            default -> "%";
        };
        Expression right = call.argument(1);
        boolean divides = operator.equals("/") || operator.equals("%");
        if (divides
                && right.type().isNumeric()
                && right.type().storage() != Storage.DECIMAL
                && !(right instanceof Constant)) {
            right = withoutZeros(right);
        }
        return Kernels.orNull(call.call(operator, call.argument(0), right), call.name());
    }

    /** Finding the rows on which a division fails is slow, and zeros are common. */
    private static Expression withoutZeros(Expression divisor) {
        DataType type = divisor.type();
        return new Call("nonzero", List.of(divisor), type, arguments -> {
            LongVector keys = Keys.of(arguments.get(0), type).asLongs();
            boolean[] isZero = new boolean[keys.size()];
            for (int row = 0; row < isZero.length; row++) {
                isZero[row] = keys.get(row) == 0;
            }
            return Nulls.mask(arguments.get(0), isZero);
        });
    }

    private static DataType signed(Invocation call) {
        return call.type(0) instanceof IntervalType ? call.type(0) : call.number(0);
    }

    private static Expression sign(Invocation call) {
        DataType type = signed(call);
        boolean absolute = call.name().equals("abs");
        if (type.storage() == Storage.DECIMAL) {
            return call.boxed(
                    type, values -> absolute ? ((BigDecimal) values[0]).abs() : ((BigDecimal) values[0]).negate());
        }
        if (type.isFloating()) {
            return call.returns(type, Kernels.doubles(absolute ? Math::abs : value -> -value));
        }
        Kernel exact = Kernels.longs(absolute ? Math::absExact : Math::negateExact);
        return call.returns(
                type,
                type instanceof Primitive integer
                        ? arguments -> inRange(exact.apply(arguments).asLongs(), integer, false)
                        : exact);
    }

    private static Expression bitwise(Invocation call, LongBinaryOperator operator) {
        DataType type = TypeRules.common(call.type(0), call.type(1));
        if (type == null) {
            throw Comparisons.differentTypes(call);
        }
        type = type == VOID ? INT : type;
        if (!type.isIntegral()) {
            throw wrongType(call, type);
        }
        return call.cast(0, type).cast(1, type).returns(type, Kernels.longPairs(operator));
    }
}
