package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.value.Decimals.OVERFLOW;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.LongBinaryOperator;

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
        LongBinaryOperator quick = onLongs(operator, left.scale(), right.scale(), type.scale());
        return call.returns(type, arguments -> {
            Vector first = arguments.flat(0);
            Vector second = arguments.flat(1);
            LongVector firstDigits = Decimals.unscaled(first);
            LongVector secondDigits = Decimals.unscaled(second);
            return Kernels.eachRow(arguments, VectorBuilder.of(type, arguments.size()), (row, out) -> {
                if (firstDigits == null
                        || secondDigits == null
                        || !Decimals.append(
                                out, quick.applyAsLong(firstDigits.get(row), secondDigits.get(row)), type)) {
                    Values.append(
                            out,
                            exact(
                                    operator,
                                    Decimals.get(first, row, left),
                                    Decimals.get(second, row, right),
                                    type.scale()),
                            type);
                }
            });
        });
    }

    /** The operator on unscaled values, which may give {@link Decimals#OVERFLOW}. */
    private static LongBinaryOperator onLongs(String operator, int leftScale, int rightScale, int scale) {
        int common = Math.max(leftScale, rightScale);
        long sign = operator.equals("-") ? -1 : 1;
        return switch (operator) {
            case "+", "-" ->
                (left, right) -> shift(
                        sum(shift(left, common - leftScale), sign * shift(right, common - rightScale)), scale - common);
            case "*" -> (left, right) -> shift(Decimals.multiply(left, right), scale - leftScale - rightScale);
            case "/" ->
                scale + rightScale < leftScale
                        ? (left, right) -> OVERFLOW
                        : (left, right) -> Decimals.divide(
                                shift(left, scale + rightScale - leftScale), right, RoundingMode.HALF_UP);
            default -> (left, right) -> OVERFLOW;
        };
    }

    private static long shift(long unscaled, int digits) {
        return digits == 0 ? unscaled : Decimals.shift(unscaled, digits, RoundingMode.HALF_UP);
    }

    private static long sum(long left, long right) {
        long sum = left + right;
        return left == OVERFLOW || right == OVERFLOW || ((left ^ sum) & (right ^ sum)) < 0 ? OVERFLOW : sum;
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
