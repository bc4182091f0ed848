package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.Lambda;
import dev.varve.internal.sql.plan.Plan;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Computes once what a projection or aggregate would compute several times, such as one {@code parse_json} under
 * several paths. The shared value is a lazy column, so a branch that is never taken still costs nothing and cannot fail.
 * Copies of one random call, as BETWEEN makes them, thereby get one value.
 */
final class SharedWork {
    private SharedWork() {}

    static Plan rewrite(Plan plan) {
        return share(plan.mapInputs(SharedWork::rewrite));
    }

    private static Plan share(Plan plan) {
        boolean drawsToFilter =
                plan instanceof Plan.Filter filter && !filter.condition().isDeterministic();
        if (!(plan instanceof Plan.Project || plan instanceof Plan.Aggregate || drawsToFilter)) {
            return plan;
        }
        Set<Expression> seen = new HashSet<>();
        Map<Expression, Column> shared = new LinkedHashMap<>();
        for (Expression expression : plan.expressions()) {
            findRepeats(expression, seen, shared);
        }
        if (shared.isEmpty()) {
            return plan;
        }
        Plan below = share(
                Plan.Project.adding(plan.inputs().get(0), List.copyOf(shared.values()), List.copyOf(shared.keySet())));
        Plan above = plan.map(List.of(below), expression -> expression.replace(shared::get));
        return drawsToFilter ? Plan.Project.keeping(above, plan.output()) : above;
    }

    private static void findRepeats(Expression expression, Set<Expression> seen, Map<Expression, Column> shared) {
        boolean computes = expression instanceof Call || expression instanceof Cast || expression instanceof Extract;
        if (computes && !seen.add(expression)) {
            shared.computeIfAbsent(expression, repeated -> new Column(repeated.toString(), repeated.type()));
        } else if (!(expression instanceof Lambda)) {
            for (Expression child : expression.children()) {
                findRepeats(child, seen, shared);
            }
        }
    }
}
