package dev.varve.internal.sql.function.time;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.DatetimeArithmetic;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Taking dates and timestamps apart, and cutting them down to a unit. */
public final class DateParts extends Family {
    private static final long MICROS_PER_MINUTE = IntervalType.Unit.MINUTE.length();
    private static final long MICROS_PER_HOUR = IntervalType.Unit.HOUR.length();

    public DateParts() {
        super("Dates and times");
        define(
                "year|quarter|month|day|dayofmonth|dayofyear|dayofweek|weekday|weekofyear(date)",
                "A part of a date. dayofweek counts from Sunday as 1, weekday from Monday as 0.",
                call -> ofDate(call, 0, requireNonNull(datePart(call.name()))));
        define("hour|minute|second(timestamp)", "A part of the time of day.", call -> {
            long unit = IntervalType.Unit.valueOf(call.name().toUpperCase(Locale.ROOT))
                    .length();
            return ofWallClock(
                    call,
                    0,
                    INT,
                    unit == MICROS_PER_HOUR
                            ? micros -> Math.floorMod(micros, Datetimes.MICROS_PER_DAY) / 3_600_000_000L
                            : micros -> Math.floorMod(micros, 60 * unit) / unit);
        });
        define(
                "extract|date_part|datepart(field, source)",
                "A part of a date, timestamp or interval; also extract(field FROM source).",
                DateParts::extract);
        define("dayname|monthname(date)", "The three-letter English name.", DateParts::name);

        define(
                "trunc(date, unit)",
                "The first day of the YEAR, QUARTER, MONTH or WEEK.",
                call -> truncate(call.as(DATE, STRING), 0, DATE, DateParts::dateTruncation));
        define(
                "date_trunc(unit, timestamp)",
                "The start of the unit, from YEAR to MICROSECOND.",
                call -> truncate(
                        call.as(STRING, TIMESTAMP),
                        1,
                        TIMESTAMP,
                        unit -> timeTruncation(unit, call.environment().zone())));
    }

    private static @Nullable ToLongFunction<LocalDate> datePart(String name) {
        return switch (name) {
            case "year", "y", "years", "yr", "yrs" -> LocalDate::getYear;
            case "yearofweek" -> date -> date.get(IsoFields.WEEK_BASED_YEAR);
            case "quarter", "qtr" -> date -> (date.getMonthValue() + 2) / 3;
            case "month", "mon", "mons", "months" -> LocalDate::getMonthValue;
            case "weekofyear", "week", "w", "weeks" -> date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case "day", "dayofmonth", "d", "days" -> LocalDate::getDayOfMonth;
            case "dayofyear", "doy" -> LocalDate::getDayOfYear;
            case "dayofweek", "dow" -> date -> date.getDayOfWeek().getValue() % 7 + 1;
            case "dayofweek_iso", "dow_iso" -> date -> date.getDayOfWeek().getValue();
            case "weekday" -> date -> date.getDayOfWeek().getValue() - 1;
            default -> null;
        };
    }

    private static Expression name(Invocation call) {
        boolean isDay = call.name().equals("dayname");
        Vector names = Values.vector(
                STRING,
                isDay
                        ? List.of("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
                        : List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"));
        Kernel positions = Kernels.longsRemembering(days -> isDay
                ? LocalDate.ofEpochDay(days).getDayOfWeek().getValue() - 1
                : LocalDate.ofEpochDay(days).getMonthValue() - 1);
        return call.as(DATE).returns(STRING, arguments -> {
            LongVector found = positions.apply(arguments).asLongs();
            int[] ids = new int[found.size()];
            Arrays.setAll(ids, row -> (int) found.get(row));
            return Nulls.mask(new DictionaryVector(ids.length, ids, names), found.nulls());
        });
    }

    private static Expression ofDate(Invocation call, int index, ToLongFunction<LocalDate> part) {
        return single(
                call,
                call.coerce(index, DATE).argument(index),
                INT,
                Kernels.longsRemembering(days -> part.applyAsLong(LocalDate.ofEpochDay(days))));
    }

    private static Expression ofWallClock(Invocation call, int index, DataType result, LongUnaryOperator part) {
        DataType type = call.type(index) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP;
        ZoneId zone = DatetimeArithmetic.zoneOf(type, call);
        return single(
                call,
                call.coerce(index, type).argument(index),
                result,
                Kernels.longs(
                        zone.equals(ZoneOffset.UTC)
                                ? part
                                : micros -> part.applyAsLong(Datetimes.toWallClock(micros, zone))));
    }

    /** The call with its operand first, and its field, if it has one, after it. */
    private static Expression single(Invocation call, Expression operand, DataType type, Kernel kernel) {
        return (call.count() == 1 ? call : call.set(1, call.argument(0)).set(0, operand)).returns(type, kernel);
    }

    private static Expression extract(Invocation call) {
        if (!(call.coerce(0, STRING).constant(0) instanceof String written)) {
            return Constant.of(null, DOUBLE);
        }
        String field = written.toLowerCase(Locale.ROOT);
        IntervalType.Unit unit = switch (field) {
            case "year", "y", "years", "yr", "yrs" -> IntervalType.Unit.YEAR;
            case "month", "mon", "mons", "months" -> IntervalType.Unit.MONTH;
            case "day", "d", "days" -> IntervalType.Unit.DAY;
            case "hour", "h", "hours", "hr", "hrs" -> IntervalType.Unit.HOUR;
            case "minute", "m", "min", "mins", "minutes" -> IntervalType.Unit.MINUTE;
            case "second", "s", "sec", "seconds", "secs" -> IntervalType.Unit.SECOND;
            default -> null;
        };
        DecimalType seconds = new DecimalType(8, 6);
        ToLongFunction<LocalDate> part = datePart(field);
        if (call.type(1) instanceof IntervalType interval) {
            if (unit != null && EnumSet.range(interval.start(), interval.end()).contains(unit)) {
                boolean largest = unit == IntervalType.Unit.YEAR || unit == IntervalType.Unit.DAY;
                long whole = largest
                        ? Long.MAX_VALUE
                        : unit.length()
                                * (unit == IntervalType.Unit.MONTH ? 12 : unit == IntervalType.Unit.HOUR ? 24 : 60);
                boolean isSecond = unit == IntervalType.Unit.SECOND;
                return single(
                        call,
                        call.argument(1),
                        isSecond ? seconds : largest ? INT : TINYINT,
                        Kernels.longs(value -> value % whole / (isSecond ? 1 : unit.length())));
            }
        } else if (part != null) {
            return ofDate(call, 1, part);
        } else if (unit != null) {
            return unit == IntervalType.Unit.SECOND
                    ? ofWallClock(call, 1, seconds, micros -> Math.floorMod(micros, MICROS_PER_MINUTE))
                    : call.call(unit.name().toLowerCase(Locale.ROOT), call.argument(1));
        }
        throw new VarveException("INVALID_EXTRACT_FIELD", call.type(1).sql() + " has no field " + written + ".");
    }

    /** An unknown unit gives NULL. */
    private static Expression truncate(
            Invocation call, int index, DataType type, Function<String, @Nullable LongUnaryOperator> forUnit) {
        var units = Compiled.ofText(
                call.argument(1 - index), unit -> Optional.ofNullable(forUnit.apply(unit.toUpperCase(Locale.ROOT))));
        return call.returns(type, arguments -> {
            LongVector values = arguments.longs(index);
            var unit = units.apply(arguments.get(1 - index));
            return Kernels.eachRow(arguments, new LongBuilder(values.size()), (row, out) -> {
                Optional<LongUnaryOperator> cut = unit.apply(row);
                if (cut.isPresent()) {
                    out.append(cut.get().applyAsLong(values.get(row)));
                } else {
                    out.appendNull();
                }
            });
        });
    }

    private static @Nullable LongUnaryOperator dateTruncation(String unit) {
        return switch (unit) {
            case "YEAR", "YYYY", "YY" ->
                days -> days - LocalDate.ofEpochDay(days).getDayOfYear() + 1;
            case "QUARTER" -> days -> days - LocalDate.ofEpochDay(days).get(IsoFields.DAY_OF_QUARTER) + 1;
            case "MONTH", "MM", "MON" ->
                days -> days - LocalDate.ofEpochDay(days).getDayOfMonth() + 1;
            // 1970 began on a Thursday.
            case "WEEK" -> days -> days - Math.floorMod(days + 3, 7);
            default -> null;
        };
    }

    private static @Nullable LongUnaryOperator timeTruncation(String unit, ZoneId zone) {
        LongUnaryOperator ofDays =
                unit.equals("DAY") || unit.equals("DD") ? LongUnaryOperator.identity() : dateTruncation(unit);
        if (ofDays != null) {
            return micros -> Datetimes.toInstant(
                    ofDays.applyAsLong(Datetimes.days(Datetimes.toWallClock(micros, zone))) * Datetimes.MICROS_PER_DAY,
                    zone);
        }
        long length = switch (unit) {
            case "HOUR" -> MICROS_PER_HOUR;
            case "MINUTE" -> MICROS_PER_MINUTE;
            case "SECOND" -> Datetimes.MICROS_PER_SECOND;
            case "MILLISECOND" -> 1000;
            case "MICROSECOND" -> 1;
            default -> 0;
        };
        return length == 0 ? null : micros -> micros - Math.floorMod(Datetimes.toWallClock(micros, zone), length);
    }
}
