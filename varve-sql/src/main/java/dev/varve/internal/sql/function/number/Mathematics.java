package dev.varve.internal.sql.function.number;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.plan.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Powers, logarithms, angles and bits. */
public final class Mathematics extends Family {
    public Mathematics() {
        super("Numbers");
        unary("sqrt(x)", "The square root.", Math::sqrt);
        unary("cbrt(x)", "The cube root.", Math::cbrt);
        unary("exp(x)", "e to the power of x.", StrictMath::exp);
        unary("expm1(x)", "exp(x) - 1.", StrictMath::expm1);
        unary("sign|signum(x)", "-1, 0 or 1.", Math::signum);
        unary("rint(x)", "The nearest whole number, with halves to the even one.", Math::rint);
        unary("degrees(radians)", "The angle in degrees.", Math::toDegrees);
        unary("radians(degrees)", "The angle in radians.", Math::toRadians);
        define(
                "sin|cos|tan|cot|sec|csc|asin|acos|atan|sinh|cosh|tanh|asinh|acosh|atanh(x)",
                "The trigonometric and hyperbolic functions.",
                call -> call.as(DOUBLE).returns(DOUBLE, Kernels.doubles(trigonometry(call.name()))));
        binary("power|pow(base, exponent)", "The base to the power of the exponent.", StrictMath::pow);
        binary("atan2(y, x)", "The angle of a point.", (y, x) -> Math.atan2(y + 0.0, x + 0.0));
        binary("hypot(x, y)", "The distance of a point from the origin.", Math::hypot);
        define(
                "ln(x)",
                "The natural logarithm; NULL unless x is positive.",
                call -> logarithm(call, 0, StrictMath::log));
        define("log10(x)", "The logarithm to base 10.", call -> logarithm(call, 0, StrictMath::log10));
        define(
                "log2(x)",
                "The logarithm to base 2.",
                call -> logarithm(call, 0, x -> StrictMath.log(x) / StrictMath.log(2)));
        define("log1p(x)", "ln(1 + x).", call -> logarithm(call, -1, StrictMath::log1p));
        define(
                "log(base[, x])",
                "The logarithm to a base; with one argument, ln.",
                call -> call.count() == 1 ? call.call("ln", call.argument(0)) : logarithmToBase(call));
        define("pi|e()", "The constant.", call -> Constant.of(call.name().equals("e") ? Math.E : Math.PI, DOUBLE));
        define(
                "factorial(n)",
                "n!, for n from 0 to 20.",
                call -> call.as(INT)
                        .boxed(
                                BIGINT,
                                values -> (Long) values[0] < 0 || (Long) values[0] > 20
                                        ? null
                                        : LongStream.rangeClosed(1, (Long) values[0])
                                                .reduce(1, Math::multiplyExact)));
        define(
                "isnan(x)",
                "Whether it is NaN; false for NULL.",
                call -> call.call("<=>", call.as(DOUBLE).argument(0), Constant.of(Double.NaN, DOUBLE)));
        define("nanvl(x, fallback)", "x, or the fallback if x is NaN.", call -> {
            call.as(call.type(0) == FLOAT && call.type(1) == FLOAT ? FLOAT : DOUBLE);
            return call.call("if", call.call("isnan", call.argument(0)), call.argument(1), call.argument(0));
        });
        define(
                "width_bucket(x, low, high, buckets)",
                "Which of that many equal buckets x falls in, from 1.",
                call -> call.as(DOUBLE, DOUBLE, DOUBLE, BIGINT)
                        .boxed(
                                BIGINT,
                                values -> bucket(
                                        (Double) values[0], (Double) values[1], (Double) values[2], (Long) values[3])));
        define(
                "shiftleft|shiftright|shiftrightunsigned(number, bits)",
                "The bits shifted; also <<, >> and >>>.",
                Mathematics::shift);
        define(
                "bit_count(number)",
                "The number of bits that are set.",
                call -> call.require(0, call.type(0).isIntegral() || call.type(0) == BOOLEAN, "an integer")
                        .returns(INT, Kernels.longs(Long::bitCount)));
        define("bit_get|getbit(number, position)", "One bit, counted from the lowest.", Mathematics::bit);
        define(
                "bin(number)",
                "In binary digits.",
                call -> call.as(BIGINT).boxed(STRING, values -> Long.toBinaryString((Long) values[0])));
        define(
                "conv(digits, fromBase, toBase)",
                "A number's digits in another base.",
                call -> call.as(STRING, INT)
                        .boxed(
                                STRING,
                                values -> convert(
                                        ((String) values[0]).trim(),
                                        ((Long) values[1]).intValue(),
                                        ((Long) values[2]).intValue())));
    }

    private void unary(String usage, String summary, DoubleUnaryOperator function) {
        define(usage, summary, call -> call.as(DOUBLE).returns(DOUBLE, Kernels.doubles(function)));
    }

    private void binary(String usage, String summary, DoubleBinaryOperator function) {
        define(usage, summary, call -> call.as(DOUBLE).returns(DOUBLE, Kernels.doublePairs(function)));
    }

    private static DoubleUnaryOperator trigonometry(String name) {
        return switch (name) {
            case "sin" -> Math::sin;
            case "cos" -> Math::cos;
            case "tan" -> Math::tan;
            case "cot" -> x -> 1 / Math.tan(x);
            case "sec" -> x -> 1 / Math.cos(x);
            case "csc" -> x -> 1 / Math.sin(x);
            case "asin" -> Math::asin;
            case "acos" -> Math::acos;
            case "atan" -> Math::atan;
            case "sinh" -> Math::sinh;
            case "cosh" -> Math::cosh;
            case "tanh" -> Math::tanh;
            case "asinh" -> Mathematics::inverseSinh;
            case "acosh" -> x -> StrictMath.log(x + Math.sqrt(x * x - 1));
            default -> x -> 0.5 * (StrictMath.log1p(x) - StrictMath.log1p(-x));
        };
    }

    /** In forms that neither cancel near zero nor overflow far from it. */
    private static double inverseSinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > 0x1p28
                        ? StrictMath.log(size) + StrictMath.log(2)
                        : StrictMath.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))),
                x);
    }

    private static Expression logarithm(Invocation call, double bound, DoubleUnaryOperator function) {
        Kernel everywhere = Kernels.doubles(function);
        return call.as(DOUBLE).returns(DOUBLE, arguments -> {
            boolean[] undefined = new boolean[arguments.size()];
            DoubleVector values = arguments.doubles(0);
            for (int row = 0; row < undefined.length; row++) {
                undefined[row] = values.get(row) <= bound;
            }
            return Nulls.mask(everywhere.apply(arguments), undefined);
        });
    }

    private static Expression logarithmToBase(Invocation call) {
        List<Expression> natural = Lists.map(call.as(DOUBLE).arguments(), argument -> call.call("ln", argument));
        return Constant.fold(new Call("log_ratio", natural, DOUBLE, Kernels.doublePairs((base, x) -> x / base)));
    }

    private static @Nullable Long bucket(double value, double low, double high, long buckets) {
        if (buckets <= 0
                || buckets == Long.MAX_VALUE
                || Double.isNaN(value)
                || low == high
                || !Double.isFinite(low)
                || !Double.isFinite(high)) {
            return null;
        }
        if (low < high ? value < low : value > low) {
            return 0L;
        }
        return (low < high ? value >= high : value <= high)
                ? buckets + 1
                : (long) ((double) buckets * (value - low) / (high - low)) + 1;
    }

    private static Expression shift(Invocation call) {
        boolean wide = call.type(0) == BIGINT;
        LongBinaryOperator shift = switch (call.name()) {
            case "shiftleft" -> (value, bits) -> wide ? value << bits : (long) ((int) value << (int) bits);
            case "shiftright" -> (value, bits) -> wide ? value >> bits : (long) ((int) value >> (int) bits);
            default -> (value, bits) -> wide ? value >>> bits : (long) ((int) value >>> (int) bits);
        };
        return call.as(wide ? BIGINT : INT, INT).returns(call.type(0), Kernels.longPairs(shift));
    }

    /** The value is unsigned, unless the new base is negative. Reading stops at the first character that is no digit. */
    private static @Nullable String convert(String text, int from, int to) {
        if (text.isEmpty()
                || Math.min(from, Math.abs(to)) < Character.MIN_RADIX
                || Math.max(from, Math.abs(to)) > Character.MAX_RADIX) {
            return null;
        }
        boolean negative = text.startsWith("-");
        BigInteger size = BigInteger.ZERO;
        for (int i = negative ? 1 : 0; i < text.length() && Character.digit(text.charAt(i), from) >= 0; i++) {
            size = size.multiply(BigInteger.valueOf(from))
                    .add(BigInteger.valueOf(Character.digit(text.charAt(i), from)));
            if (size.bitLength() > Long.SIZE) {
                throw new ArithmeticException();
            }
        }
        long value = negative ? -size.longValue() : size.longValue();
        return (to < 0 ? Long.toString(value, -to) : Long.toUnsignedString(value, to)).toUpperCase(Locale.ROOT);
    }

    private static Expression bit(Invocation call) {
        int width = call.type(0) instanceof Primitive type && type.isIntegral()
                ? Long.bitCount(type.maxValue()) + 1
                : Long.SIZE;
        return call.as(BIGINT, INT).returns(TINYINT, Kernels.longPairs((value, position) -> {
            if (position < 0 || position >= width) {
                throw new VarveException(
                        "INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE",
                        "The number has the bits 0 to " + (width - 1) + ", not " + position + ".");
            }
            return value >> position & 1;
        }));
    }
}
