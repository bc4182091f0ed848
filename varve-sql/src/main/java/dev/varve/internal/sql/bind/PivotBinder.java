package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.bind.RelationBinder.Table;
import dev.varve.internal.sql.bind.Scope.Entry;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.function.aggregate.BasicAggregates;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Resolves PIVOT, which is filtered aggregates, and UNPIVOT, which repeats each row. */
final class PivotBinder {
    private final Environment environment;
    private final Table input;
    private final ExpressionBinder binder;

    PivotBinder(Context context, Scope outer, Table input) {
        environment = context.environment();
        this.input = input;
        binder = new ExpressionBinder(context, outer.under(input.entries()));
    }

    /** The columns that none of the expressions reads. */
    private List<Entry> others(List<Expression> used) {
        List<Entry> others = binder.scope.star(List.of());
        used.forEach(expression -> others.removeIf(entry -> expression.any(entry.value()::equals)));
        return others;
    }

    Table pivot(Relation.Pivot pivot) {
        List<Expression> columns =
                Lists.map(pivot.columns(), name -> binder.bind(new Node.Reference(List.of(name), pivot.position())));
        Expression label = columns.size() == 1 ? columns.getFirst() : environment.call("struct", columns);
        List<Expression> aggregates = Lists.map(pivot.aggregates(), binder::bind);
        List<Entry> keys = others(Lists.concat(columns, aggregates));
        List<String> names = Lists.map(keys, Entry::name);
        List<Expression> values = Lists.map(keys, Entry::value);
        Aggregation aggregation = new Aggregation(input.plan(), values, null, environment);
        // Spark gives NULL for a cell without rows, even a count, unless some aggregate is of another type than these.
        boolean emptyIsNull =
                aggregates.stream().allMatch(aggregate -> aggregate.type().isNumeric() || aggregate.type() == BOOLEAN);
        for (Node written : pivot.values()) {
            Expression matches = environment.call("<=>", label, binder.bind(written));
            Expression any = environment.call(
                    ">", new AggregateCall(BasicAggregates.COUNT, List.of(), false, matches), Constant.ofInt(0));
            for (int i = 0; i < aggregates.size(); i++) {
                Expression filtered = aggregates
                        .get(i)
                        .replace(part -> part instanceof AggregateCall call
                                ? new AggregateCall(
                                        call.function(),
                                        call.arguments(),
                                        call.distinct(),
                                        Logic.all(List.of(matches, call.filter())))
                                : null);
                values.add(emptyIsNull ? environment.call("if", any, filtered, Constant.NULL) : filtered);
                names.add(ColumnNames.of(written)
                        + (aggregates.size() == 1
                                ? ""
                                : "_" + ColumnNames.of(pivot.aggregates().get(i))));
            }
        }
        values.replaceAll(value -> aggregation.lift(value, true));
        return Table.of(Bound.of(aggregation.plan(input.plan()), names, values), List.of());
    }

    Table unpivot(Relation.Unpivot unpivot) {
        List<Expression> values = Lists.map(unpivot.columns(), column -> binder.scalar(column, "UNPIVOT"));
        DataType type = TypeRules.common(Expression.types(values));
        if (type == null) {
            throw new VarveException(
                    "UNPIVOT_VALUE_DATA_TYPE_MISMATCH", "The columns of UNPIVOT have no type in common. Cast them.");
        }
        List<Entry> kept = others(values);
        List<Column> output =
                Lists.map(kept, entry -> new Column(entry.name(), entry.value().type()));
        Column value = new Column(unpivot.value(), type);
        output.addAll(List.of(new Column(unpivot.label(), STRING), value));
        List<List<Expression>> rows = new ArrayList<>();
        for (Node column : unpivot.columns()) {
            Expression label = Constant.of(ColumnNames.of(column), STRING);
            rows.add(Lists.concat(
                    Lists.map(kept, Entry::value), List.of(label, environment.cast(values.get(rows.size()), type))));
        }
        Plan plan = new Plan.Expand(input.plan(), output, rows);
        return new Table(
                unpivot.keepNulls() ? plan : new Plan.Filter(plan, environment.call("isnotnull", value)),
                Scope.entries(List.of(), output));
    }
}
