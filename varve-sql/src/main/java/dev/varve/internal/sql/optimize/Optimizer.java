package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.plan.Plan;
import java.util.List;

/** The rewrites, in order. */
public final class Optimizer {
    private Optimizer() {}

    /** A plan that gives exactly these columns of the given one, in this order. */
    public static Plan optimize(Plan plan, List<Column> columns, Environment environment) {
        return Sharing.prepare(rewrite(plan, columns, environment), environment);
    }

    static Plan rewrite(Plan plan, List<Column> columns, Environment environment) {
        Plan optimized = new Subqueries(environment).rewrite(Plan.Project.keeping(plan, columns));
        optimized = FilterPushdown.rewrite(optimized);
        optimized = JoinOrder.rewrite(optimized);
        optimized = AsOfJoins.rewrite(optimized);
        optimized = PartitionTotals.rewrite(optimized);
        optimized = new DistinctAggregates(environment).rewrite(optimized);
        optimized = Pruning.rewrite(optimized);
        optimized = Lookups.rewrite(optimized, environment);
        return SharedWork.rewrite(optimized);
    }
}
