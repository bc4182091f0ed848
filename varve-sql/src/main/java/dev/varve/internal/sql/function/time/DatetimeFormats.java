package dev.varve.internal.sql.function.time;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.DatetimeText;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.time.ZoneId;
import java.util.function.IntFunction;
import java.util.function.LongFunction;

/** Dates and timestamps to and from text in a pattern. */
public final class DatetimeFormats extends Family {
    private static final String DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

    public DatetimeFormats() {
        super("Dates and times");
        define(
                "date_format(timestamp, pattern)",
                "As text in a pattern such as 'yyyy-MM-dd'.",
                DatetimeFormats::format);
        define(
                "from_unixtime(seconds[, pattern])",
                "Seconds since 1970 as text.",
                call -> format(call.orDefault(1, DEFAULT_PATTERN, STRING)
                        .set(
                                0,
                                call.call(
                                        "timestamp_seconds",
                                        call.coerce(0, BIGINT).argument(0)))));
        define(
                "to_date|try_to_date(value[, pattern])",
                "The date that the text spells; try_ gives NULL if it spells none.",
                call -> parse(call, DATE));
        define(
                "to_timestamp|to_timestamp_ltz|try_to_timestamp(value[, pattern])",
                "The timestamp that the text spells.",
                call -> parse(call, TIMESTAMP));
        define(
                "to_timestamp_ntz(value[, pattern])",
                "The TIMESTAMP_NTZ that the text spells.",
                call -> parse(call, TIMESTAMP_NTZ));
        define(
                "unix_timestamp|to_unix_timestamp([value[, pattern]])",
                "The seconds since 1970, of now or of a time or text.",
                call -> {
                    call.orDefault(0, call.environment().startMicros(), TIMESTAMP)
                            .orDefault(1, DEFAULT_PATTERN, STRING);
                    return call.call("unix_seconds", parse(call, TIMESTAMP));
                });
    }

    private static Expression format(Invocation call) {
        var patterns = Compiled.ofText(call.as(TIMESTAMP, STRING).argument(1), DatetimePattern::new);
        ZoneId zone = call.environment().zone();
        boolean onePattern = call.argument(1) instanceof Constant constant && !constant.isNull();
        return call.returns(STRING, arguments -> {
            LongVector times = arguments.longs(0);
            IntFunction<DatetimePattern> pattern = patterns.apply(arguments.get(1));
            if (!onePattern) {
                return Kernels.eachRow(
                        arguments,
                        new BytesBuilder(times.size()),
                        (row, out) ->
                                out.append(pattern.apply(row).printer(zone).apply(times.get(row))));
            }
            DatetimePattern only = pattern.apply(0);
            LongFunction<byte[]> printer = only.printer(zone);
            int[] previous = {-1};
            return Kernels.eachRow(arguments, new BytesBuilder(times.size()), (row, out) -> {
                // Events come in order of time, so a row's text is often that of the row before.
                if (previous[0] >= 0 && only.printsAlike(times.get(previous[0]), times.get(row), zone)) {
                    out.repeat(previous[0]);
                } else {
                    out.append(printer.apply(times.get(row)));
                }
                previous[0] = row;
            });
        });
    }

    private static Expression parse(Invocation call, DataType type) {
        ZoneId zone = call.environment().zone();
        boolean isLenient = call.name().startsWith("try_");
        if (call.count() == 1 || call.type(0).isDatetime()) {
            if (!CastRules.canCast(call.type(0), type) || call.type(0) == VARIANT) {
                call.coerce(0, STRING);
            }
            return Cast.of(call.argument(0), type, new CastOptions(!isLenient, zone));
        }
        var patterns = Compiled.ofText(call.as(STRING).argument(1), DatetimePattern::new);
        return Kernels.orNullIfTry(call, call.returns(type, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<DatetimePattern> pattern = patterns.apply(arguments.get(1));
            return Kernels.eachRow(arguments, new LongBuilder(texts.size()), (row, out) -> {
                long value = pattern.apply(row).parse(texts, row, type, zone);
                if (value != DatetimeText.INVALID) {
                    out.append(value);
                } else if (isLenient) {
                    out.appendNull();
                } else {
                    throw pattern.apply(row).mismatch(texts.string(row));
                }
            });
        }));
    }
}
