package dev.varve.internal.sql.bind;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.optimize.Optimizer;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** A resolved query: its plan, and which of the plan's columns are the result, under their final names. */
public record Bound(Plan plan, List<Column> columns) {
    /** A result of new columns with these names and definitions. */
    public static Bound of(Plan input, List<String> names, List<? extends Expression> definitions) {
        List<Column> columns = new ArrayList<>();
        for (Expression definition : definitions) {
            columns.add(new Column(names.get(columns.size()), definition.type()));
        }
        return new Bound(new Plan.Project(input, columns, List.copyOf(definitions)), columns);
    }

    public List<String> names() {
        return Lists.map(columns, Column::name);
    }

    public StructType schema() {
        return new StructType(Lists.map(columns, column -> new Field(column.name(), column.type())));
    }

    /** The result under other names, or as it is if there are none. */
    public Bound renamed(List<String> names) {
        return names.isEmpty()
                ? this
                : of(plan, Scope.checkedAliases(names, columns.size(), Scope.WRONG_ALIAS_COUNT), columns);
    }

    /** The plan to run, whose output is exactly the result. */
    public Plan optimized(Environment environment) {
        return Optimizer.optimize(plan, columns, environment);
    }
}
