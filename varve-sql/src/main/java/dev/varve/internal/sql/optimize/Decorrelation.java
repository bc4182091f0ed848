package dev.varve.internal.sql.optimize;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.function.window.WindowFunctions;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Rewrites a subquery to run once for all distinct values of its parameters, which become columns of its output. The
 * values are joined in at the bottom and carried up through each operator.
 */
final class Decorrelation {
    private final Plan outer;
    private final List<Expression> arguments;
    private final Environment environment;

    Decorrelation(Plan outer, List<Expression> arguments, Environment environment) {
        this.outer = outer;
        this.arguments = arguments;
        this.environment = environment;
    }

    Plan push(Plan plan, List<Column> parameters) {
        if (Collections.disjoint(Plans.freeColumns(plan), parameters)) {
            return new Plan.Join(JoinKind.INNER, values(parameters), plan, Constant.TRUE);
        }
        return switch (plan) {
            case Plan.Join join -> join(join, parameters);
            case Plan.Limit limit -> limit(limit, parameters);
            case Plan.Recursion _ ->
                throw new VarveException(
                        "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
                        "A recursive query cannot use the columns of a query around it. Join to it instead.");
            default -> pushThrough(plan, parameters);
        };
    }

    private Plan pushThrough(Plan plan, List<Column> parameters) {
        List<Plan> inputs = Lists.map(plan.inputs(), input -> push(input, parameters));
        Plan input = inputs.getFirst();
        List<Column> output = Lists.concat(parameters, plan.output());
        return switch (plan) {
            case Plan.Project project ->
                new Plan.Project(input, output, Lists.concat(parameters, project.definitions()));
            case Plan.Expand expand ->
                new Plan.Expand(input, output, Lists.map(expand.rows(), row -> Lists.concat(parameters, row)));
            case Plan.Union union ->
                new Plan.Union(inputs, output, Lists.map(union.rows(), row -> Lists.concat(parameters, row)));
            case Plan.Aggregate aggregate ->
                aggregate.keys().isEmpty()
                        ? globalAggregate(aggregate, input, parameters)
                        : new Plan.Aggregate(
                                input, output, Lists.concat(parameters, aggregate.keys()), aggregate.calls());
            case Plan.Window window ->
                new Plan.Window(input, window.columns(), Lists.map(window.calls(), call -> call.within(parameters)));
            case Plan.Sort sort -> new Plan.Sort(input, sort.keys(), Long.MAX_VALUE);
            default -> plan.with(inputs);
        };
    }

    private Plan values(List<Column> parameters) {
        return new Plan.Aggregate(outer, parameters, arguments, List.of());
    }

    /** A global aggregate has a row even for values that no row has: zero for a count, for instance. */
    private Plan globalAggregate(Plan.Aggregate aggregate, Plan input, List<Column> parameters) {
        List<Column> keys = Lists.map(parameters, Column::holding);
        List<Column> results = Lists.map(aggregate.output(), Column::holding);
        Column found = new Column("found", BOOLEAN);
        Plan grouped = Plan.Project.adding(
                new Plan.Aggregate(input, Lists.concat(keys, results), List.copyOf(parameters), aggregate.calls()),
                List.of(found),
                List.of(Constant.TRUE));
        List<Expression> definitions = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            Accumulator empty = call.function().accumulators().get();
            empty.reserve(1);
            Expression ofNoRows = Constant.of(Values.get(empty.results(1), 0, call.type()), call.type());
            definitions.add(environment.call("if", found, results.get(definitions.size()), ofNoRows));
        }
        return new Plan.Project(
                new Plan.Join(JoinKind.LEFT, values(parameters), grouped, Comparisons.allSame(parameters, keys)),
                Lists.concat(parameters, aggregate.output()),
                Lists.concat(parameters, definitions));
    }

    private Plan limit(Plan.Limit limit, List<Column> parameters) {
        List<SortKey> order = limit.input() instanceof Plan.Sort sort ? sort.keys() : List.of();
        Plan input = push(limit.input() instanceof Plan.Sort sort ? sort.input() : limit.input(), parameters);
        Column position = new Column("position", INT);
        return new Plan.Filter(
                new Plan.Window(input, List.of(position), List.of(WindowFunctions.rowNumber(parameters, order))),
                environment.call(
                        "between", position, Constant.of(limit.from() + 1, BIGINT), Constant.of(limit.to(), BIGINT)));
    }

    private Plan join(Plan.Join join, List<Column> parameters) {
        Plan left = push(join.left(), parameters);
        if (!join.kind().keepsRight() && Collections.disjoint(Plans.freeColumns(join.right()), parameters)) {
            return join.with(List.of(left, join.right()));
        }
        List<Column> copies = Lists.map(parameters, Column::holding);
        Map<Expression, Expression> renamed = Lists.zip(parameters, copies);
        Plan right = push(Plans.replace(join.right(), renamed::get), copies);
        Plan joined = new Plan.Join(
                join.kind(),
                left,
                right,
                Logic.all(List.of(Comparisons.allSame(parameters, copies), join.condition())),
                join.mark());
        if (!join.kind().keepsRight()) {
            return joined;
        }
        // Two steps, since a column cannot be both an input and a new value of one projection.
        List<Column> either = Lists.map(parameters, Column::holding);
        Plan merged = new Plan.Project(
                joined,
                Lists.concat(either, join.output()),
                Lists.concat(
                        Lists.map(
                                parameters,
                                parameter -> environment.call(
                                        "coalesce", parameter, requireNonNull(renamed.get(parameter)))),
                        join.output()));
        return Plan.Project.adding(merged, parameters, List.copyOf(either));
    }
}
