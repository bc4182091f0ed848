package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.TypeRules;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.LongBinaryOperator;

/** The arithmetic operators where a date, timestamp or interval takes part. */
public final class DatetimeArithmetic {
    private DatetimeArithmetic() {}

    static boolean applies(DataType type) {
        return type.isDatetime() || type instanceof IntervalType;
    }

    static Expression bind(Invocation call) {
        return call.name().equals("+") || call.name().equals("-") ? add(call) : scale(call);
    }

    private static Expression add(Invocation call) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        long sign = call.name().equals("+") ? 1 : -1;
        if (sign > 0
                && !left.isDatetime()
                && (right.isDatetime() || (left instanceof IntervalType && right == STRING))) {
            return call.call("+", call.argument(1), call.argument(0));
        }
        if (right instanceof IntervalType interval && (left.isDatetime() || left == STRING)) {
            return move(call, interval, sign);
        }
        if (left.isDatetime() && sign > 0 && right == VOID) {
            return move(call, IntervalType.DAY_TO_SECOND, sign);
        }
        if (left == DATE && (right.isIntegral() || (sign > 0 && right == STRING))) {
            call.require(1, right != BIGINT, "INT").cast(1, INT);
            return call.returns(DATE, Kernels.longPairs((days, more) -> Math.toIntExact(days + sign * more)));
        }
        DataType type = TypeRules.common(left, right);
        if (type == null || (sign > 0 && type.isDatetime())) {
            throw Comparisons.differentTypes(call);
        }
        call.cast(0, type).cast(1, type);
        if (type == DATE) {
            return call.returns(
                    IntervalType.DAYS,
                    Kernels.longPairs((end, start) -> Math.multiplyExact(end - start, Datetimes.MICROS_PER_DAY)));
        }
        if (type.isDatetime()) {
            ZoneId zone = zoneOf(type, call);
            return call.returns(
                    IntervalType.DAY_TO_SECOND,
                    Kernels.longPairs((end, start) ->
                            Math.subtractExact(Datetimes.toWallClock(end, zone), Datetimes.toWallClock(start, zone))));
        }
        return call.returns(type, Kernels.longPairs(sign > 0 ? Math::addExact : Math::subtractExact));
    }

    /** The zone in which a timestamp of this type is a wall-clock time. */
    public static ZoneId zoneOf(DataType type, Invocation call) {
        return type == TIMESTAMP ? call.environment().zone() : ZoneOffset.UTC;
    }

    private static Expression move(Invocation call, IntervalType interval, long sign) {
        DataType written = call.type(0);
        if (written == DATE && interval.countsMonths()) {
            return call.returns(
                    DATE,
                    Kernels.longPairs((days, months) ->
                            LocalDate.ofEpochDay(days).plusMonths(sign * months).toEpochDay()));
        }
        if (written == DATE && interval.equals(IntervalType.DAYS)) {
            return call.returns(
                    DATE, Kernels.longPairs((days, micros) -> days + sign * micros / Datetimes.MICROS_PER_DAY));
        }
        DataType type = written == TIMESTAMP_NTZ ? written : TIMESTAMP;
        ZoneId zone = zoneOf(type, call);
        LongBinaryOperator move = (micros, amount) -> {
            if (interval.countsMonths()) {
                return Datetimes.micros(Datetimes.instant(micros)
                        .atZone(zone)
                        .plusMonths(sign * amount)
                        .toInstant());
            }
            if (zone instanceof ZoneOffset) {
                return Math.addExact(micros, sign * amount);
            }
            // Whole days follow the calendar, which across a change of clocks is not 24 hours.
            ZonedDateTime day =
                    Datetimes.instant(micros).atZone(zone).plusDays(sign * amount / Datetimes.MICROS_PER_DAY);
            return Math.addExact(Datetimes.micros(day.toInstant()), sign * amount % Datetimes.MICROS_PER_DAY);
        };
        Expression moved = call.cast(0, type)
                .returns(
                        type,
                        interval.countsMonths() && zone instanceof ZoneOffset
                                ? byDay(move, zone)
                                : Kernels.longPairs(move));
        return written == STRING ? call.environment().cast(moved, STRING) : moved;
    }

    private static Expression scale(Invocation call) {
        String operator = call.name();
        if (operator.equals("*") && !(call.type(0) instanceof IntervalType) && call.type(1) instanceof IntervalType) {
            return call.call("*", call.argument(1), call.argument(0));
        }
        if (!(call.type(0) instanceof IntervalType interval) || operator.equals("%") || operator.equals("pmod")) {
            throw Comparisons.differentTypes(call);
        }
        if (call.type(1) instanceof IntervalType other
                && other.countsMonths() == interval.countsMonths()
                && operator.equals("div")) {
            return call.boxed(
                    BIGINT, values -> (Long) values[0] / divisor(values[1]).longValue());
        }
        if (operator.equals("div")) {
            throw Comparisons.differentTypes(call);
        }
        call.number(1);
        return call.boxed(interval.countsMonths() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND, values -> {
            BigDecimal amount = BigDecimal.valueOf((Long) values[0]);
            BigDecimal result = operator.equals("*")
                    ? amount.multiply(exact(values[1])).setScale(0, RoundingMode.HALF_UP)
                    : amount.divide(divisor(values[1]), 0, RoundingMode.HALF_UP);
            return interval.countsMonths() ? result.intValueExact() : result.longValueExact();
        });
    }

    private static BigDecimal exact(Object number) {
        if (number instanceof Double value && !Double.isFinite(value)) {
            throw new ArithmeticException();
        }
        return new BigDecimal(number.toString());
    }

    private static BigDecimal divisor(Object number) {
        BigDecimal value = exact(number);
        if (value.signum() == 0) {
            throw new VarveException(
                    "INTERVAL_DIVIDED_BY_ZERO", "The divisor is zero. Use try_divide to get NULL instead.");
        }
        return value;
    }

    /** Where clocks never change, months move all the times of one day equally far, and events come day by day. */
    private static Kernel byDay(LongBinaryOperator move, ZoneId zone) {
        return arguments -> Kernels.longPairs(new LongBinaryOperator() {
                    private long lastDay = Long.MIN_VALUE;
                    private long lastMonths;
                    private long distance;

                    @Override
                    public long applyAsLong(long micros, long months) {
                        long day = Datetimes.days(micros, zone);
                        if (day != lastDay || months != lastMonths) {
                            lastDay = day;
                            lastMonths = months;
                            distance = Math.subtractExact(move.applyAsLong(micros, months), micros);
                        }
                        return Math.addExact(micros, distance);
                    }
                })
                .apply(arguments);
    }
}
