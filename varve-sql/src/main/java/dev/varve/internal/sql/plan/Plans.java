package dev.varve.internal.sql.plan;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.expression.Lambda;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about whole plans, and changes to them. */
public final class Plans {
    private Plans() {}

    /** The columns that a plan reads but does not produce: those of the queries around it. */
    public static Set<Column> freeColumns(Plan plan) {
        Set<Column> free = new LinkedHashSet<>();
        for (Expression expression : plan.expressions()) {
            expression.addColumns(free);
        }
        for (Plan input : plan.inputs()) {
            input.output().forEach(free::remove);
        }
        for (Plan input : plan.inputs()) {
            free.addAll(freeColumns(input));
        }
        return free;
    }

    /** The plan with {@link Expression#replace} applied to every expression in it. */
    public static Plan replace(Plan plan, Function<Expression, @Nullable Expression> replacement) {
        return plan.map(
                Lists.map(plan.inputs(), input -> replace(input, replacement)),
                expression -> expression.replace(replacement));
    }

    /** Whether an expression reads only what a plan produces. */
    public static boolean covers(Plan plan, Expression expression) {
        return plan.output().containsAll(expression.columns());
    }

    /** Whether an expression is a column, or fields and a variant path reached from one. */
    public static boolean isAccess(Expression expression) {
        return (expression instanceof Extract || expression instanceof GetField)
                ? isAccess(expression.children().get(0))
                : expression instanceof Column;
    }

    /** Adds the outermost {@linkplain #isAccess accesses} in an expression, other than of a lambda's parameters. */
    public static void addAccesses(Expression expression, Set<Expression> accesses) {
        if (isAccess(expression)) {
            accesses.add(expression);
            return;
        }
        for (Expression child : expression.children()) {
            addAccesses(child, accesses);
        }
        if (expression instanceof Lambda lambda) {
            accesses.removeIf(access -> lambda.parameters().contains(root(access)));
        }
    }

    /** The column that an access starts from. */
    public static Column root(Expression access) {
        return access instanceof Column column ? column : root(access.children().get(0));
    }

    /** Whether the operator itself draws random values. */
    public static boolean isRandom(Plan plan) {
        return !plan.expressions().stream().allMatch(Expression::isDeterministic);
    }

    /** Whether any operator passes the test, also in subqueries. */
    public static boolean anyOperator(Plan plan, Predicate<Plan> test) {
        boolean found = test.test(plan);
        for (Plan input : plan.inputs()) {
            found = found || anyOperator(input, test);
        }
        for (Expression expression : plan.expressions()) {
            found = found
                    || expression.any(part -> part instanceof Subquery subquery && anyOperator(subquery.plan(), test));
        }
        return found;
    }

    /** A rough number of rows, good for choosing the smaller side of a join. */
    public static double estimatedRows(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return (double) scan.source().estimatedRows();
        }
        double rows = plan.inputs().isEmpty() ? 1 : 0;
        for (Plan input : plan.inputs()) {
            rows = plan instanceof Plan.Union ? rows + estimatedRows(input) : Math.max(rows, estimatedRows(input));
        }
        return switch (plan) {
            case Plan.Filter filter -> rows / (Call.is(filter.condition(), "isnotnull") ? 1.2 : 4);
            case Plan.Aggregate aggregate -> aggregate.keys().isEmpty() ? 1 : rows / 3;
            case Plan.Expand expand -> rows * expand.rows().size();
            case Plan.Limit limit -> Math.min(rows, (double) limit.to());
            case Plan.Generate _ -> rows * 3;
            default -> rows;
        };
    }
}
