package dev.varve.internal.sql.function.number;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.DecimalLoops;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.NumberText;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounding to a number of places. */
public final class Rounding extends Family {
    /** More places than any value has, and few enough to compute with. */
    private static final int MOST_PLACES = 400;

    public Rounding() {
        super("Numbers");
        define(
                "round(number[, places])",
                "Rounded, with halves away from zero.",
                call -> round(call, RoundingMode.HALF_UP));
        define(
                "bround(number[, places])",
                "Rounded, with halves to the even digit.",
                call -> round(call, RoundingMode.HALF_EVEN));
        define("ceil|ceiling(number[, places])", "Rounded up.", call -> towards(call, RoundingMode.CEILING));
        define("floor(number[, places])", "Rounded down.", call -> towards(call, RoundingMode.FLOOR));
    }

    private static Expression round(Invocation call, RoundingMode mode) {
        DataType type = call.number(0);
        long given = call.orDefault(1, 0, INT).coerce(1, INT).constant(1) instanceof Long places ? places : 0;
        int places = Math.clamp(given, -MOST_PLACES, MOST_PLACES);
        if (type instanceof DecimalType decimal) {
            int scale = Math.max(0, Math.min(decimal.scale(), places));
            DecimalType result = DecimalType.bounded(Math.max(decimal.wholeDigits() + 1 + scale, 1 - places), scale);
            return call.returns(result, arguments -> {
                Vector values = arguments.flat(0);
                long[] digits = places < 0
                        ? DecimalLoops.overflows(values.size())
                        : DecimalLoops.shift(DecimalLoops.digits(values), scale - decimal.scale(), mode);
                return DecimalLoops.vector(
                        digits,
                        arguments.nulls(),
                        result,
                        row -> Decimals.get(values, row, decimal).setScale(places, mode));
            });
        }
        if (type instanceof Primitive integer && type.isIntegral()) {
            return call.returns(type, Kernels.longPairs((value, _) -> {
                long rounded = places >= 0
                        ? value
                        : BigDecimal.valueOf(value).setScale(places, mode).longValueExact();
                if (rounded > integer.maxValue() || rounded < ~integer.maxValue()) {
                    throw new ArithmeticException();
                }
                return rounded;
            }));
        }
        boolean isFloat = type == FLOAT;

        return call.cast(1, DOUBLE).returns(type, Kernels.doublePairs((value, _) -> {
            long digits = Decimals.nearest(value, places);
            double rounded = digits != Decimals.OVERFLOW
                    ? Decimals.toDouble(digits, places)
                    : Double.isFinite(value)
                            ? new BigDecimal(NumberText.format(value, false))
                                    .setScale(places, mode)
                                    .doubleValue()
                            : value;
            return isFloat ? (float) rounded : rounded;
        }));
    }

    private static Expression towards(Invocation call, RoundingMode mode) {
        DataType type = call.number(0);
        if (call.count() > 1) {
            DataType exact = type == FLOAT
                    ? new DecimalType(14, 7)
                    : type == DOUBLE ? new DecimalType(30, 15) : DecimalType.holding(type);
            return round(call.cast(0, exact), mode);
        }
        if (type instanceof DecimalType decimal) {
            return decimal.scale() == 0 ? call.argument(0) : round(call, mode);
        }
        return type.isIntegral()
                ? call.cast(0, BIGINT).argument(0)
                : call.returns(BIGINT, arguments -> {
                    DoubleVector values = arguments.doubles(0);
                    long[] results = new long[values.size()];
                    for (int row = 0; row < results.length; row++) {
                        results[row] = (long)
                                (mode == RoundingMode.FLOOR ? Math.floor(values.get(row)) : Math.ceil(values.get(row)));
                    }
                    return new LongVector(results.length, results, values.nulls());
                });
    }
}
