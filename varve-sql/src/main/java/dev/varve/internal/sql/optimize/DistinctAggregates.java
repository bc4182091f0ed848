package dev.varve.internal.sql.optimize;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs DISTINCT aggregates as two ordinary ones, which are parallel and can spill: the first also groups by the
 * distinct arguments, and carries the other aggregates' partial states. With several sets of distinct arguments, each
 * row is first repeated once per set, with the other sets' arguments NULL, unless each can read a table for itself.
 */
final class DistinctAggregates {
    private final Environment environment;

    DistinctAggregates(Environment environment) {
        this.environment = environment;
    }

    Plan rewrite(Plan original) {
        Plan plan = original.mapInputs(this::rewrite);
        if (!(plan instanceof Plan.Aggregate aggregate)) {
            return plan;
        }
        Map<List<Expression>, List<Column>> sets = new LinkedHashMap<>();
        if (aggregate.calls().stream().noneMatch(AggregateCall::distinct)) {
            return plan;
        }
        if (aggregate.calls().stream()
                .anyMatch(call -> !call.distinct() && call.function().dependsOnOrder())) {
            sets.put(List.of(), List.of()); // A copy of their own keeps these aggregates' rows together and in order.
        }
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct()) {
                sets.computeIfAbsent(arguments(call), arguments -> Lists.map(arguments, Column::holding));
            }
        }
        return sets.size() > 1
                        && aggregate.keys().stream()
                                .allMatch(key ->
                                        key.isDeterministic() && !key.type().isNested())
                        && Costs.onlyPicksColumns(
                                aggregate.input(), aggregate.keys().isEmpty())
                        && aggregate.calls().stream().allMatch(AggregateCall::isDeterministic)
                ? apart(aggregate)
                : split(aggregate, sets);
    }

    /** Each set over its own run of the input, with the rows of each group joined. */
    private Plan apart(Plan.Aggregate aggregate) {
        Map<List<Expression>, List<Integer>> positions = new LinkedHashMap<>();
        for (int i = 0; i < aggregate.calls().size(); i++) {
            AggregateCall call = aggregate.calls().get(i);
            positions
                    .computeIfAbsent(call.distinct() ? arguments(call) : List.of(), _ -> new ArrayList<>())
                    .add(i);
        }
        int keyCount = aggregate.keys().size();
        List<Column> keys = aggregate.output().subList(0, keyCount);
        Plan all = null;
        for (List<Integer> set : positions.values()) {
            List<Column> own = all == null ? keys : Lists.map(keys, Column::holding);
            Plan one = rewrite(new Plan.Aggregate(
                    aggregate.input(),
                    Lists.concat(own, Lists.map(set, i -> aggregate.output().get(keyCount + i))),
                    aggregate.keys(),
                    Lists.map(set, aggregate.calls()::get)));
            all = all == null ? one : new Plan.Join(JoinKind.INNER, all, one, Comparisons.allSame(keys, own));
        }
        return requireNonNull(all);
    }

    /** A filter is one more distinct argument: TRUE where it holds and NULL elsewhere. */
    private List<Expression> arguments(AggregateCall call) {
        if (!call.isFiltered()) {
            return call.arguments();
        }
        List<Expression> arguments = Lists.concat(call.arguments(), List.of(Constant.TRUE));
        return Lists.map(arguments, argument -> environment.call("if", call.filter(), argument, Constant.NULL));
    }

    private Plan split(Plan.Aggregate aggregate, Map<List<Expression>, List<Column>> sets) {
        List<Column> keys = Lists.map(aggregate.keys(), Column::holding);
        List<Column> firstOutput = new ArrayList<>(keys);
        List<Expression> firstKeys = new ArrayList<>(aggregate.keys());
        Column copy = new Column("copy", INT);
        List<Expression> isCopy = new ArrayList<>();
        Plan input = aggregate.input();
        if (sets.size() > 1) {
            for (int i = 0; i < firstKeys.size(); i++) {
                if (!firstKeys.get(i).isDeterministic()) { // All copies of a row belong to one group.
                    Column drawn = Column.holding(firstKeys.get(i));
                    input = Plan.Project.adding(input, List.of(drawn), List.of(firstKeys.set(i, drawn)));
                }
            }
            input = repeat(input, copy, sets.size());
            firstKeys.add(copy);
            firstOutput.add(copy);
        }
        sets.forEach((arguments, columns) -> {
            Expression own =
                    sets.size() == 1 ? Constant.TRUE : environment.call("=", copy, Constant.ofInt(isCopy.size()));
            isCopy.add(own);
            firstOutput.addAll(columns);
            arguments.forEach(argument ->
                    firstKeys.add(sets.size() == 1 ? argument : environment.call("if", own, argument, Constant.NULL)));
        });
        List<AggregateCall> firstCalls = new ArrayList<>();
        List<AggregateCall> secondCalls = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            if (call.distinct()) {
                List<Expression> arguments = arguments(call);
                List<Expression> columns = List.copyOf(requireNonNull(sets.get(arguments)));
                int count = call.arguments().size();
                Expression filter = call.isFiltered()
                        ? columns.get(count)
                        : isCopy.get(List.copyOf(sets.keySet()).indexOf(arguments));
                secondCalls.add(new AggregateCall(call.function(), columns.subList(0, count), false, filter));
            } else {
                Expression filter = Logic.all(Logic.conjuncts(Logic.all(List.of(isCopy.get(0), call.filter()))));
                Column state = new Column("state", call.function().stateType());
                firstOutput.add(state);
                firstCalls.add(new AggregateCall(call.function().partial(), call.arguments(), false, filter));
                secondCalls.add(new AggregateCall(call.function().combining(), state));
            }
        }
        return new Plan.Aggregate(
                new Plan.Aggregate(input, firstOutput, firstKeys, firstCalls),
                aggregate.output(),
                List.copyOf(keys),
                secondCalls);
    }

    private static Plan repeat(Plan input, Column copy, int times) {
        List<List<Expression>> rows = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            rows.add(Lists.concat(input.output(), List.of(Constant.ofInt(i))));
        }
        return new Plan.Expand(input, Lists.concat(input.output(), List.of(copy)), rows);
    }
}
