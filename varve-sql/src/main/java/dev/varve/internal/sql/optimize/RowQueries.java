package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.execute.RowQuery;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.plan.Subquery;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;

/** Finds the subqueries that can run as a {@link RowQuery}, and writes each kind as an expression over that array. */
final class RowQueries {
    private RowQueries() {}

    static boolean suits(Subquery subquery) {
        return !subquery.parameters().isEmpty() && suits(subquery.plan(), subquery.parameters());
    }

    private static boolean suits(Plan plan, List<Column> parameters) {
        if (!(plan instanceof Plan.Unary unary) || plan instanceof Plan.Window) {
            return plan instanceof Plan.OneRow;
        }
        if (plan instanceof Plan.Generate || plan instanceof Plan.Expand) {
            // Rows that are the same for every outer row belong in a join, and so does a product, which may have to
            // spill.
            boolean isMisplaced = isOneRow(unary.input())
                    ? Plans.freeColumns(plan).isEmpty()
                    : plan instanceof Plan.Generate generate
                            && !Collections.disjoint(generate.generator().columns(), parameters);
            if (isMisplaced) {
                return false;
            }
        }
        return plan.expressions().stream()
                        .noneMatch(
                                expression -> expression.any(part -> part instanceof Subquery inner && !suits(inner)))
                && suits(unary.input(), parameters);
    }

    static boolean isOneRow(Plan plan) {
        return plan instanceof Plan.Project project ? isOneRow(project.input()) : plan instanceof Plan.OneRow;
    }

    /** The value of a scalar subquery, or of EXISTS. */
    static Expression value(Subquery subquery, Environment environment) {
        Column result = subquery.result();
        if (result != null) {
            return of(subquery, new Plan.Limit(subquery.plan(), 0, 2), List.of(result), environment)
                    .scalar();
        }
        RowQuery first = of(subquery, new Plan.Limit(subquery.plan(), 0, 1), List.of(), environment);
        return environment.call(">", environment.call("size", first), Constant.ofInt(0));
    }

    static Plan lateral(Plan left, Subquery right, boolean keepsLeft, Environment environment) {
        List<Column> columns = List.copyOf(new LinkedHashSet<>(right.plan().output()));
        return new Plan.Generate(
                left, columns, new Generator(of(right, right.plan(), columns, environment), false, true, keepsLeft));
    }

    private static RowQuery of(Subquery subquery, Plan plan, List<Column> columns, Environment environment) {
        return new RowQuery(Optimizer.rewrite(plan, columns, environment), subquery.parameters(), subquery.children());
    }
}
