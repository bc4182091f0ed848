package dev.varve.internal.sql.function;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Expression;
import java.time.ZoneId;
import java.util.List;

/** What a statement's functions know of its session. {@code startMicros} is the time at which it began. */
public record Environment(ZoneId zone, long startMicros, String schema) {
    public CastOptions castOptions() {
        return new CastOptions(true, zone);
    }

    /** A cast that the rules are known to allow. */
    public Expression cast(Expression operand, DataType type) {
        return Cast.of(operand, type, castOptions());
    }

    /** A call of a scalar function, resolved as if a query had named it. */
    public Expression call(String name, Expression... arguments) {
        return call(name, List.of(arguments));
    }

    public Expression call(String name, List<? extends Expression> arguments) {
        return new Invocation(name, arguments, this).resolve();
    }
}
