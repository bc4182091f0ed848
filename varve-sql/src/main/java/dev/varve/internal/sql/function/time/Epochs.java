package dev.varve.internal.sql.function.time;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.function.IntFunction;

/** The current time, counts since 1970, and time zones. */
public final class Epochs extends Family {
    public Epochs() {
        super("Dates and times");
        define("timestamp_micros|timestamp_millis(count)", "The timestamp that long after 1970 began.", call -> {
            call.require(0, call.type(0).isIntegral() || call.type(0) == VOID, "an integer");
            return call.returns(
                    TIMESTAMP,
                    call.name().endsWith("micros")
                            ? arguments -> arguments.get(0)
                            : Kernels.longs(millis -> Math.multiplyExact(millis, 1000)));
        });
        define("timestamp_seconds(seconds)", "The timestamp that long after 1970 began.", Epochs::ofSeconds);
        define("unix_seconds|unix_millis|unix_micros(timestamp)", "The time since 1970 began.", call -> {
            long unit = call.name().endsWith("seconds")
                    ? Datetimes.MICROS_PER_SECOND
                    : call.name().endsWith("millis") ? 1000 : 1;
            return call.expect(0, TIMESTAMP).returns(BIGINT, Kernels.longs(micros -> Math.floorDiv(micros, unit)));
        });
        define(
                "unix_date(date)",
                "The days since 1970 began.",
                call -> call.expect(0, DATE).returns(INT, arguments -> arguments.get(0)));
        define(
                "date_from_unix_date(days)",
                "The date that long after 1970 began.",
                call -> call.as(INT).returns(DATE, arguments -> arguments.get(0)));
        define("current_timestamp|now()", "When the statement began.", Epochs::now);
        define("current_date|curdate()", "Today.", call -> call.environment().cast(now(call), DATE));
        define(
                "localtimestamp()",
                "When the statement began, on the session's clock.",
                call -> call.environment().cast(now(call), TIMESTAMP_NTZ));
        define(
                "current_timezone()",
                "The session's time zone.",
                call -> Constant.of(
                        call.environment().zone().equals(ZoneOffset.UTC)
                                ? "UTC"
                                : call.environment().zone().getId(),
                        STRING));
        define(
                "from_utc_timestamp|to_utc_timestamp(timestamp, zone)",
                "The timestamp moved by a zone's offset, from UTC or to it.",
                call -> shift(call.as(TIMESTAMP, STRING), call.name().startsWith("from")));
        define(
                "convert_timezone(from, to[, timestamp])",
                "A TIMESTAMP_NTZ in another zone; with two arguments, from the session's.",
                Epochs::convert);
    }

    private static Expression now(Invocation call) {
        return Constant.of(call.environment().startMicros(), TIMESTAMP);
    }

    private static Expression ofSeconds(Invocation call) {
        if (call.number(0).isIntegral()) {
            return call.returns(
                    TIMESTAMP, Kernels.longs(seconds -> Math.multiplyExact(seconds, Datetimes.MICROS_PER_SECOND)));
        }
        if (!call.type(0).isFloating()) {
            return call.boxed(
                    TIMESTAMP,
                    values -> ((BigDecimal) values[0]).movePointRight(6).longValueExact());
        }
        return call.returns(TIMESTAMP, arguments -> {
            DoubleVector seconds = arguments.doubles(0);
            long[] micros = new long[seconds.size()];
            boolean[] nulls = new boolean[micros.length];
            for (int row = 0; row < micros.length; row++) {
                micros[row] = (long) (seconds.get(row) * Datetimes.MICROS_PER_SECOND);
                nulls[row] = seconds.isNull(row) || !Double.isFinite(seconds.get(row));
            }
            return new LongVector(micros.length, micros, nulls);
        });
    }

    public static ZoneId zone(String name) {
        try {
            return Datetimes.zone(name);
        } catch (DateTimeException unknown) {
            throw new VarveException(
                    "INVALID_TIMEZONE",
                    "'" + name + "' is not a time zone. Write a region such as 'Europe/Oslo', or '+02:00'.");
        }
    }

    private static Expression shift(Invocation call, boolean toWallClock) {
        var zones = Compiled.onUse(Epochs::zone);
        return call.returns(call.type(0), arguments -> {
            LongVector times = arguments.longs(0);
            IntFunction<ZoneId> zone = zones.apply(arguments.get(1));
            return Kernels.eachRow(
                    arguments,
                    new LongBuilder(times.size()),
                    (row, out) -> out.append(
                            toWallClock
                                    ? Datetimes.toWallClock(times.get(row), zone.apply(row))
                                    : Datetimes.toInstant(times.get(row), zone.apply(row))));
        });
    }

    private static Expression convert(Invocation call) {
        if (call.count() == 2) {
            return call.call(call.name(), call.call("current_timezone"), call.argument(0), call.argument(1));
        }
        call.as(STRING, STRING, TIMESTAMP_NTZ);
        var sources = Compiled.onUse(Epochs::zone);
        var targets = Compiled.onUse(Epochs::zone);
        return call.returns(TIMESTAMP_NTZ, arguments -> {
            IntFunction<ZoneId> from = sources.apply(arguments.get(0));
            IntFunction<ZoneId> to = targets.apply(arguments.get(1));
            LongVector times = arguments.longs(2);
            return Kernels.eachRow(
                    arguments,
                    new LongBuilder(times.size()),
                    (row, out) -> out.append(Datetimes.toWallClock(
                            Datetimes.toInstant(times.get(row), from.apply(row)), to.apply(row))));
        });
    }
}
