package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.plan.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The aggregates that need all of a group's values: all but mode are scalar functions of the list of them. */
public final class ListAggregates extends Family {
    public ListAggregates() {
        super(AGGREGATES);
        define(
                "collect_list|array_agg(value)",
                "An array of the values that are not NULL.",
                call -> call.aggregate(
                        Collect.function(call.type(0), false, call.written().respectsNulls()), call.argument(0)));
        define("collect_set(value)", "An array of the distinct values that are not NULL.", call -> {
            if (call.type(0).contains(MapType.class::isInstance)) {
                throw call.mismatch("UNSUPPORTED_INPUT_TYPE", TypeRules.notOrderable(call.argument(0)));
            }
            return call.aggregate(
                    Collect.function(call.type(0), true, call.written().respectsNulls()), call.argument(0));
        });
        define("listagg|string_agg(value[, delimiter])", "The values joined into one string.", ListAggregates::join);
        define("median(value)", "The middle value, interpolated.", call -> percentile(call.orDefault(1, 0.5, DOUBLE)));
        define(
                "percentile(value, fraction)",
                "The interpolated value at a fraction, or an array of them.",
                ListAggregates::percentile);
        define(
                "percentile_cont|percentile_disc(fraction)",
                "With WITHIN GROUP (ORDER BY value): the interpolated, or the actual, value at a fraction.",
                ListAggregates::orderedPercentile);
        define(
                "percentile_approx|approx_percentile(value, fraction[, accuracy])",
                "The actual value at a fraction, or an array of them. Here it is exact.",
                call -> quantiles(
                        call,
                        call.type(0).isDatetime() ? call.argument(0) : numeric(call),
                        call.argument(1),
                        false,
                        false));
        define(
                "mode([value, deterministic])",
                "The most frequent value; of several, the smallest.",
                ListAggregates::mode);
    }

    private static Expression list(Invocation call, Expression value) {
        return call.aggregate(Collect.function(value.type(), false, false), value);
    }

    private static Expression numeric(Invocation call) {
        call.number(0);
        return call.argument(0);
    }

    private static Expression join(Invocation call) {
        call.as(STRING).orDefault(1, "", STRING);
        Constant delimiter = Constant.of(Objects.requireNonNullElse(call.constant(1), ""), STRING);
        List<SortKey> order = call.written().withinGroup();
        List<Expression> fields = SortKey.expressions(order);
        fields.add(call.argument(0));
        Expression rows = list(call, call.environment().call("struct", fields));
        // Calls that sort in other directions must not be equal.
        Expression directions =
                Constant.of(Lists.map(order, key -> key.with(Constant.NULL)).toString(), STRING);
        Expression texts = new Call("in_order", List.of(rows, directions), new ArrayType(STRING), arguments -> {
            ArrayVector lists = arguments.arrays(0);
            StructVector items = lists.elements().asStructs();
            Vector[] keys = new Vector[order.size()];
            Arrays.setAll(keys, items::field);
            int[] sorted = RowSorter.orderEach(lists, SortKey.columns(order, new Batch(items.size(), keys)));
            return lists.withElements(items.field(order.size()).take(sorted));
        });
        return call.call("array_join", nullIfNoText(texts), delimiter);
    }

    private static Expression nullIfNoText(Expression texts) {
        return new Call("with_text", List.of(texts), texts.type(), arguments -> {
            ArrayVector lists = arguments.arrays(0);
            Vector elements = lists.elements().load();
            boolean[] lacksText = new boolean[lists.size()];
            for (int row = 0; row < lacksText.length; row++) {
                lacksText[row] =
                        IntStream.range(lists.start(row), lists.end(row)).allMatch(elements::isNull);
            }
            return lists.withNulls(lacksText);
        });
    }

    private static Expression percentile(Invocation call) {
        return quantiles(call, call.environment().cast(numeric(call), DOUBLE), call.argument(1), true, false);
    }

    private static SortKey orderKey(Invocation call) {
        List<SortKey> order = call.written().withinGroup();
        if (order.size() != 1) {
            throw new VarveException(
                    "INVALID_WITHIN_GROUP_EXPRESSION.WITHIN_GROUP_MISSING",
                    call.name() + " needs WITHIN GROUP (ORDER BY value), with one value.");
        }
        return order.get(0);
    }

    private static Expression orderedPercentile(Invocation call) {
        SortKey key = orderKey(call);
        Expression fraction = call.argument(0);
        Expression value = call.environment().cast(numeric(call.set(0, key.expression())), DOUBLE);
        return quantiles(call, value, fraction, call.name().endsWith("cont"), key.descending());
    }

    private static Expression quantiles(
            Invocation call, Expression value, Expression fraction, boolean interpolate, boolean descending) {
        boolean many = fraction.type() instanceof ArrayType;
        Object given = call.set(0, fraction)
                .coerce(0, many ? new ArrayType(DOUBLE) : DOUBLE)
                .constant(0);
        List<?> fractions = given instanceof List<?> list ? list : Collections.singletonList(given);
        if (!fractions.stream().allMatch(part -> part instanceof Double number && number >= 0 && number <= 1)) {
            throw call.mismatch("VALUE_OUT_OF_RANGE", "a fraction must be between 0 and 1.");
        }
        DataType type = value.type();
        DataType result = many ? new ArrayType(type) : type;
        List<Expression> operands = List.of(list(call, value), call.argument(0), Constant.of(descending, BOOLEAN));
        return new Call(call.name(), operands, result, arguments -> {
            ArrayVector lists = arguments.arrays(0);
            Ranks ranks = new Ranks(lists, type, descending, fractions.size());
            VectorBuilder out = VectorBuilder.of(result, lists.size());
            for (int row = 0; row < lists.size(); row++) {
                List<Object> found = new ArrayList<>();
                for (int i = 0; i < fractions.size() && lists.length(row) > 0; i++) {
                    double at = (Double) fractions.get(i);
                    int rank = Math.max(0, (int) Math.ceil(at * lists.length(row)) - 1);
                    found.add(
                            interpolate
                                    ? interpolated(ranks, row, at * (lists.length(row) - 1))
                                    : ranks.value(row, rank));
                }
                Values.append(out, found.isEmpty() ? null : many ? found : found.getFirst(), result);
            }
            return out.build();
        });
    }

    private static double interpolated(Ranks ranks, int list, double position) {
        double below = Math.floor(position);

        double lower = (Double) ranks.value(list, (int) below);
        double higher = position == below ? lower : (Double) ranks.value(list, (int) Math.ceil(position));
        return lower == higher ? lower : lower + (position - below) * (higher - lower);
    }

    private static Expression mode(Invocation call) {
        SortKey key = call.count() == 0 ? orderKey(call) : new SortKey(call.argument(0), false, true);
        return call.aggregate(Mode.function(key.expression().type(), key.descending()), key.expression());
    }
}
