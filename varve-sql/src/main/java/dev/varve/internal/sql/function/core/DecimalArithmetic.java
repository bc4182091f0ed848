package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.variant.VariantFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Arithmetic on two decimals: on longs where the result's type is short, which rules out overflow, else exactly. */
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
        if (type.isShort() && operator.equals("*")) {
            return call.returns(type, Kernels.longPairs((first, second) -> first * second));
        }
        if (type.isShort() && (operator.equals("+") || operator.equals("-"))) {
            long leftFactor = VariantFormat.powerOfTen(type.scale() - left.scale());
            long rightFactor = VariantFormat.powerOfTen(type.scale() - right.scale()) * (operator.equals("+") ? 1 : -1);
            return call.returns(type, Kernels.longPairs((first, second) -> first * leftFactor + second * rightFactor));
        }
        return call.boxed(
                type, values -> exact(operator, (BigDecimal) values[0], (BigDecimal) values[1], type.scale()));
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
