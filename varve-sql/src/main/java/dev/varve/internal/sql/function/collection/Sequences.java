package dev.varve.internal.sql.function.collection;

import static dev.varve.internal.columnar.type.Primitive.DATE;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.ArrayBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.DatetimeArithmetic;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The function {@code sequence}. */
final class Sequences {
    private Sequences() {}

    static Expression bind(Invocation call) {
        boolean numbers = !call.type(0).isDatetime();
        DataType type = numbers ? call.unify() : call.unify(0, 1);
        if (numbers ? !type.isIntegral() : call.count() > 2 && !(call.type(2) instanceof IntervalType)) {
            throw call.mismatch(
                    "SEQUENCE_WRONG_INPUT_TYPES", "it takes integers, or two dates or timestamps and an interval.");
        }
        boolean byMonths = call.count() > 2 && call.type(2) instanceof IntervalType interval && interval.countsMonths();
        ZoneId zone = DatetimeArithmetic.zoneOf(type, call);
        long unit = type == DATE ? Datetimes.MICROS_PER_DAY : 1;
        return call.returns(new ArrayType(type), arguments -> {
            LongBuilder elements = new LongBuilder(arguments.size());
            return Kernels.eachRow(arguments, new ArrayBuilder(elements, arguments.size()), (row, out) -> {
                long start = Math.multiplyExact(arguments.longs(0).get(row), unit);
                long stop = Math.multiplyExact(arguments.longs(1).get(row), unit);
                long step = arguments.count() > 2
                        ? arguments.longs(2).get(row)
                        : (start <= stop ? 1 : -1) * (numbers ? 1 : Datetimes.MICROS_PER_DAY);
                if (start != stop && Long.signum(step) != Long.compare(stop, start)) {
                    throw new VarveException(
                            "ILLEGAL_SEQUENCE_BOUNDARIES",
                            "The step of a sequence must lead from its start to its stop.");
                }
                // Whole days follow the calendar, where one may be short enough for one more step.
                long days = byMonths || zone instanceof ZoneOffset ? 0 : step / Datetimes.MICROS_PER_DAY;
                long steps = start == stop
                        ? 0
                        : Math.subtractExact(stop, start) / step / (byMonths ? 27 * Datetimes.MICROS_PER_DAY : 1)
                                + (days == 0 ? 0 : 1);
                Picks.requireRoom(steps);
                for (long i = 0; i <= steps; i++) {
                    long value = byMonths || days != 0
                            ? Datetimes.micros(Datetimes.instant(start)
                                            .atZone(zone)
                                            .plusMonths(byMonths ? i * step : 0)
                                            .plusDays(i * days)
                                            .toInstant())
                                    + (byMonths ? 0 : i * (step % Datetimes.MICROS_PER_DAY))
                            : start + i * step;

                    if (step > 0 ? value <= stop : value >= stop) {
                        elements.append(Math.floorDiv(value, unit));
                    }
                }
                out.endArray();
            });
        });
    }
}
