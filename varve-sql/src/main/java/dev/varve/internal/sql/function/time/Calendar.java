package dev.varve.internal.sql.function.time;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.DatetimeArithmetic;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Making dates and timestamps, and moving and subtracting them. */
public final class Calendar extends Family {
    private static final DecimalType SECONDS = new DecimalType(18, 6);

    public Calendar() {
        super("Dates and times");
        define(
                "date_add|dateadd(date, days[, timestamp])",
                "The date that many days later; with a unit first, timestampadd.",
                call -> call.count() == 3 ? add(call) : addDays(call, "+"));
        define("date_sub(date, days)", "The date that many days earlier.", call -> addDays(call, "-"));
        define(
                "datediff|date_diff(end, start[, timestamp])",
                "The days from start to end; with a unit first, timestampdiff.",
                call -> call.count() == 3
                        ? difference(call)
                        : call.as(DATE).returns(INT, Kernels.longPairs((end, start) -> end - start)));
        define(
                "add_months(date, months)",
                "The date that many months later, or that month's last day.",
                call -> call.as(DATE, INT)
                        .returns(
                                DATE,
                                Kernels.longPairs((days, months) -> LocalDate.ofEpochDay(days)
                                        .plusMonths(months)
                                        .toEpochDay())));
        define(
                "last_day(date)",
                "The last day of the month.",
                call -> call.as(DATE)
                        .returns(
                                DATE,
                                Kernels.longs(days -> LocalDate.ofEpochDay(days)
                                        .with(TemporalAdjusters.lastDayOfMonth())
                                        .toEpochDay())));
        define(
                "next_day(date, dayOfWeek)",
                "The first later date that is that day of the week.",
                call -> call.as(DATE, STRING)
                        .boxed(
                                DATE,
                                values -> LocalDate.ofEpochDay((Long) values[0])
                                        .with(TemporalAdjusters.next(dayOfWeek((String) values[1])))
                                        .toEpochDay()));
        define(
                "months_between(end, start[, roundOff])",
                "The months from start to end, with a month's fraction in 31sts.",
                Calendar::monthsBetween);
        define("timestampadd(unit, count, timestamp)", "The timestamp that many units later.", Calendar::add);
        define("timestampdiff|timediff(unit, start, end)", "The whole units from start to end.", Calendar::difference);
        define(
                "make_date(year, month, day)",
                "The date.",
                call -> call.as(INT)
                        .boxed(DATE, values -> inRange(() -> date(values).toEpochDay())));
        define(
                "make_timestamp|make_timestamp_ltz|make_timestamp_ntz|try_make_timestamp|try_make_timestamp_ltz|try_make_timestamp_ntz(year, month, day, hour, minute, second[, zone])",
                "The timestamp; try_ gives NULL for fields out of range.",
                Calendar::timestamp);
        define(
                "make_ym_interval([years[, months]])",
                "An interval of years and months.",
                call -> call.orDefault(0, 0, INT)
                        .orDefault(1, 0, INT)
                        .as(INT)
                        .returns(
                                IntervalType.YEAR_TO_MONTH,
                                Kernels.longPairs((years, months) -> Math.toIntExact(years * 12 + months))));
        define("make_dt_interval([days[, hours[, minutes[, seconds]]]])", "An interval of days and time.", call -> {
            IntStream.range(0, 4).forEach(i -> call.orDefault(i, 0, INT));
            return call.as(INT, INT, INT, SECONDS)
                    .boxed(
                            IntervalType.DAY_TO_SECOND,
                            values -> Math.addExact(
                                    Math.multiplyExact(
                                            ((Long) values[0] * 24 + (Long) values[1]) * 60 + (Long) values[2],
                                            IntervalType.Unit.MINUTE.length()),
                                    ((BigDecimal) values[3]).unscaledValue().longValue()));
        });
    }

    private static Expression addDays(Invocation call, String operator) {
        call.require(
                1,
                (call.type(1).isIntegral() && call.type(1) != BIGINT) || call.type(1) == STRING || call.type(1) == VOID,
                "an INT");
        return call.call(operator, call.as(DATE, INT).argument(0), call.argument(1));
    }

    private static DayOfWeek dayOfWeek(String written) {
        String name = written.toUpperCase(Locale.ROOT);
        return Stream.of(DayOfWeek.values())
                .filter(day -> day.name().equals(name) || (day.name().startsWith(name) && name.length() / 2 == 1))
                .findFirst()
                .orElseThrow(() -> new VarveException(
                        "ILLEGAL_DAY_OF_WEEK", "'" + written + "' is not a day of the week. Write one such as 'Mon'."));
    }

    private static Expression monthsBetween(Invocation call) {
        ZoneId zone = call.environment().zone();
        return call.orDefault(2, true, BOOLEAN)
                .as(TIMESTAMP, TIMESTAMP, BOOLEAN)
                .boxed(DOUBLE, values -> {
                    LocalDateTime end = LocalDateTime.ofInstant(Datetimes.instant((Long) values[0]), zone);
                    LocalDateTime start = LocalDateTime.ofInstant(Datetimes.instant((Long) values[1]), zone);
                    double months =
                            (end.getYear() - start.getYear()) * 12.0 + end.getMonthValue() - start.getMonthValue();
                    int days = end.getDayOfMonth() - start.getDayOfMonth();
                    if (days == 0
                            || (end.plusDays(1).getDayOfMonth() == 1
                                    && start.plusDays(1).getDayOfMonth() == 1)) {
                        return months;
                    }
                    double seconds = days * 86_400.0
                            + end.toLocalTime().toSecondOfDay()
                            - start.toLocalTime().toSecondOfDay();
                    double exact = months + seconds / (31 * 86_400);
                    return (Boolean) values[2] ? (double) Math.round(exact * 1e8) / 1e8 : exact;
                });
    }

    private static ChronoUnit unit(Invocation call) {
        String name = String.valueOf(call.coerce(0, STRING).constant(0)).toUpperCase(Locale.ROOT);
        return switch (name) {
            case "YEAR", "MONTH", "WEEK", "DAY", "HOUR", "MINUTE", "SECOND" -> ChronoUnit.valueOf(name + "S");
            case "QUARTER" -> ChronoUnit.MONTHS;
            case "DAYOFYEAR" -> ChronoUnit.DAYS;
            case "MILLISECOND" -> ChronoUnit.MILLIS;
            case "MICROSECOND" -> ChronoUnit.MICROS;
            default ->
                throw new VarveException(
                        "INVALID_PARAMETER_VALUE.DATETIME_UNIT", name + " is not a unit from YEAR to MICROSECOND.");
        };
    }

    private static int unitsPerStep(Invocation call) {
        return "QUARTER".equalsIgnoreCase(String.valueOf(call.constant(0))) ? 3 : 1;
    }

    private static Expression add(Invocation call) {
        ChronoUnit unit = unit(call);
        int step = unitsPerStep(call);
        DataType type = call.type(2) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP;
        ZoneId zone = DatetimeArithmetic.zoneOf(type, call);
        return call.as(STRING, BIGINT, type)
                .returns(
                        type,
                        Kernels.longPairs(
                                1,
                                (count, micros) -> Datetimes.micros(Datetimes.instant(micros)
                                        .atZone(zone)
                                        .plus(Math.multiplyExact(count, step), unit)
                                        .toInstant())));
    }

    private static Expression difference(Invocation call) {
        ChronoUnit unit = unit(call);
        int step = unitsPerStep(call);
        ZoneId zone = call.environment().zone();
        long length = unit.compareTo(ChronoUnit.WEEKS) <= 0 ? unit.getDuration().toNanos() / 1000 : 0;
        return call.as(STRING, TIMESTAMP).returns(BIGINT, Kernels.longPairs(1, (start, end) -> {
            long from = Datetimes.toWallClock(start, zone);
            long to = Datetimes.toWallClock(end, zone);
            return length > 0 && (to - from > 0) == (to > from)
                    ? (to - from) / length
                    : unit.between(Datetimes.local(from), Datetimes.local(to)) / step;
        }));
    }

    private static LocalDate date(Object[] values) {
        return LocalDate.of(
                ((Long) values[0]).intValue(), ((Long) values[1]).intValue(), ((Long) values[2]).intValue());
    }

    private static long inRange(LongSupplier value) {
        try {
            return value.getAsLong();
        } catch (DateTimeException invalid) {
            throw new VarveException("DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION", invalid.getMessage() + ".");
        }
    }

    private static Expression timestamp(Invocation call) {
        DataType type = call.name().endsWith("ntz") ? TIMESTAMP_NTZ : TIMESTAMP;
        ZoneId sessionZone = DatetimeArithmetic.zoneOf(type, call);
        return Kernels.orNullIfTry(
                call,
                call.as(INT, INT, INT, INT, INT, SECONDS, STRING)
                        .boxed(
                                type,
                                values -> inRange(() -> {
                                    long micros = ((BigDecimal) values[5])
                                            .unscaledValue()
                                            .longValue();
                                    if (micros < 0 || micros > IntervalType.Unit.MINUTE.length()) {
                                        throw new DateTimeException(
                                                "The seconds must be from 0 to 60, not " + values[5]);
                                    }
                                    LocalDateTime minute = date(values)
                                            .atTime(((Long) values[3]).intValue(), ((Long) values[4]).intValue());
                                    return Datetimes.toInstant(
                                            Datetimes.micros(minute) + micros,
                                            values.length > 6 ? Epochs.zone((String) values[6]) : sessionZone);
                                })));
    }
}
