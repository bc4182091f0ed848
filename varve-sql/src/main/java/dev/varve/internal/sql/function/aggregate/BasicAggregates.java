package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.variant.SchemaAccumulator;
import java.util.List;
import java.util.Locale;

/** The aggregates whose state is a few numbers or one value. */
public final class BasicAggregates extends Family {
    /** Counts the rows in which no argument is NULL. */
    public static final AggregateFunction COUNT = new AggregateFunction("count", BIGINT, BIGINT, Count::new, false);

    public BasicAggregates() {
        super(AGGREGATES);
        define(
                "count([value...])",
                "The number of rows, or of rows in which no value is NULL.",
                BasicAggregates::count);
        define("sum|try_sum(value)", "The sum; try_ gives NULL instead of an overflow.", BasicAggregates::sum);
        define("avg|mean|try_avg(value)", "The mean.", BasicAggregates::average);
        define(
                "min|max(value)",
                "The smallest or largest value.",
                call -> extreme(call.orderable(0), call.name().equals("max")));
        define(
                "min_by|max_by(value, key)",
                "The value of the row with the smallest or largest key.",
                call -> call.aggregate(
                        Pick.byKey(
                                call.name(),
                                call.type(0),
                                call.orderable(1).type(1),
                                call.name().equals("max_by")),
                        call.argument(0),
                        call.argument(1)));
        define(
                "first|first_value|last|last_value|any_value(value[, ignoreNulls])",
                "The value of the first or last row.",
                BasicAggregates::firstOrLast);
        define(
                "count_if(condition)",
                "The number of rows for which the condition is true.",
                call -> call.aggregate(
                        COUNT, call.call("if", call.coerce(0, BOOLEAN).argument(0), Constant.TRUE, Constant.NULL)));
        define("bool_and|every(condition)", "Whether all are true.", call -> extreme(call.coerce(0, BOOLEAN), false));
        define("bool_or|any|some(condition)", "Whether any is true.", call -> extreme(call.coerce(0, BOOLEAN), true));
        define(
                "schema_of_variant_agg(variant)",
                "The type that covers all of the variants.",
                call -> call.aggregate(
                        SchemaAccumulator.FUNCTION, call.expect(0, VARIANT).argument(0)));
        define("bit_and|bit_or|bit_xor(value)", "The bitwise AND, OR or exclusive OR.", BasicAggregates::bits);
        define(
                "approx_count_distinct(value[, relativeError])",
                "The number of distinct values. Here it is exact.",
                BasicAggregates::countDistinct);
    }

    private static Expression countDistinct(Invocation call) {
        Expression value = call.orderable(0).argument(0);
        if (!call.written().hasWindow()) {
            return call.written().aggregate(new AggregateCall(COUNT, List.of(value), true, Constant.TRUE));
        }
        Expression set = call.aggregate(Collect.function(value.type(), true, false), value);
        return call.environment().cast(call.call("size", set), BIGINT);
    }

    private static Expression count(Invocation call) {
        boolean everyRow = call.count() == 1
                && call.argument(0) instanceof Constant constant
                && !constant.isNull()
                && !call.written().isDistinct();
        return everyRow
                ? call.aggregate(COUNT)
                : call.aggregate(COUNT, call.arguments().toArray(new Expression[0]));
    }

    private static Expression sum(Invocation call) {
        DataType input = call.type(0) instanceof IntervalType ? call.type(0) : call.number(0);
        DataType type = input.isIntegral() ? BIGINT : input.isFloating() ? DOUBLE : input;
        if (input instanceof DecimalType decimal) {
            type = DecimalType.bounded(decimal.precision() + 10, decimal.scale());
        }
        return total(call, type, false);
    }

    private static Expression average(Invocation call) {
        DataType type = DOUBLE;
        if (call.type(0) instanceof IntervalType interval) {
            type = interval.countsMonths() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND;
        } else if (call.number(0) instanceof DecimalType decimal) {
            type = DecimalType.bounded(decimal.precision() + 4, decimal.scale() + 4);
        }
        return total(call, type, true);
    }

    private static Expression total(Invocation call, DataType type, boolean mean) {
        DataType input = call.type(0);
        AggregateFunction function = input.isFloating()
                ? new AggregateFunction(call.name(), type, FloatingSum.STATE, () -> new FloatingSum(mean), false)
                : ExactSum.function(call.name(), input, type, mean);
        return call.aggregate(function, call.argument(0));
    }

    private static Expression extreme(Invocation call, boolean largest) {
        DataType type = call.type(0);
        String name = largest ? "max" : "min";
        return call.aggregate(
                type.storage() == Storage.LONG || type.storage() == Storage.DOUBLE
                        ? LongFold.function(name, type, largest ? LongFold.Operator.MAX : LongFold.Operator.MIN)
                        : Pick.extreme(name, type, largest),
                call.argument(0));
    }

    private static Expression bits(Invocation call) {
        call.require(0, call.type(0).isIntegral(), "an integer");
        LongFold.Operator operator = LongFold.Operator.valueOf(call.name().toUpperCase(Locale.ROOT));
        return call.aggregate(LongFold.function(call.name(), call.type(0), operator), call.argument(0));
    }

    private static Expression firstOrLast(Invocation call) {
        boolean ignoreNulls = call.written().ignoresNulls()
                || (call.count() > 1
                        && Boolean.TRUE.equals(call.expect(1, BOOLEAN).constant(1)));
        return call.aggregate(
                Pick.byPosition(call.type(0), call.name().startsWith("last"), ignoreNulls), call.argument(0));
    }
}
