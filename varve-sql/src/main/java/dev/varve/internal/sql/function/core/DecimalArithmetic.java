package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.value.DecimalLoops;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on two decimals: on longs for the rows whose digits fit, and else on BigDecimals. */
final class DecimalArithmetic {
    private DecimalArithmetic() {}

    static Expression bind(Invocation call) {
        DecimalType left = (DecimalType) call.type(0);
        DecimalType right = (DecimalType) call.type(1);
        String operator = call.name();
        if (operator.equals("div")) {
            return call.boxed(
                    BIGINT,
                    values -> ((BigDecimal) values[0])
                            .divideToIntegralValue(divisor((BigDecimal) values[1], operator))
                            .longValueExact());
        }
        DecimalType type = resultType(operator, left, right);
        return call.returns(type, arguments -> {
            Vector first = arguments.flat(0);
            Vector second = arguments.flat(1);
            return DecimalLoops.vector(
                    onLongs(
                            operator,
                            DecimalLoops.digits(first),
                            left.scale(),
                            DecimalLoops.digits(second),
                            right.scale(),
                            type.scale()),
                    arguments.nulls(),
                    type,
                    row -> exact(
                            operator, Decimals.get(first, row, left), Decimals.get(second, row, right), type.scale()));
        });
    }

    private static long[] onLongs(
            String operator, long[] left, int leftScale, long[] right, int rightScale, int scale) {
        int common = Math.max(leftScale, rightScale);
        return switch (operator) {
            case "+", "-" ->
                shift(
                        DecimalLoops.add(
                                shift(left, common - leftScale),
                                shift(right, common - rightScale),
                                operator.equals("-") ? -1 : 1),
                        scale - common);
            case "*" -> shift(DecimalLoops.multiply(left, right), scale - leftScale - rightScale);
            case "/" ->
                scale + rightScale < leftScale
                        ? DecimalLoops.overflows(left.length)
                        : DecimalLoops.divide(shift(left, scale + rightScale - leftScale), right);
            default -> DecimalLoops.overflows(left.length);
        };
    }

    private static long[] shift(long[] unscaled, int digits) {
        return DecimalLoops.shift(unscaled, digits, RoundingMode.HALF_UP);
    }

    private static DecimalType resultType(String operator, DecimalType left, DecimalType right) {
        int scale = Math.max(left.scale(), right.scale());
        return switch (operator) {
            case "+", "-" -> DecimalType.adjusted(Math.max(left.wholeDigits(), right.wholeDigits()) + scale + 1, scale);
            case "*" -> DecimalType.adjusted(left.precision() + right.precision() + 1, left.scale() + right.scale());
            case "/" -> {
                int quotientScale = Math.max(6, left.scale() + right.precision() + 1);
                yield DecimalType.adjusted(left.wholeDigits() + right.scale() + quotientScale, quotientScale);
            }
            default -> DecimalType.adjusted(Math.min(left.wholeDigits(), right.wholeDigits()) + scale, scale);
        };
    }

    private static BigDecimal exact(String operator, BigDecimal left, BigDecimal right, int scale) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> left.divide(divisor(right, operator), scale, RoundingMode.HALF_UP);
            default -> {
                BigDecimal remainder = left.remainder(divisor(right, operator));
                yield operator.equals("pmod") && remainder.signum() < 0
                        ? remainder.add(right).remainder(right)
                        : remainder;
            }
        };
    }

    private static BigDecimal divisor(BigDecimal value, String operator) {
        Arithmetic.nonZero(value.signum(), operator);
        return value;
    }
}
