package dev.varve.internal.sql.optimize;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.List;

/**
 * For a join whose larger side has to be the right, as for IN, NOT EXISTS and {@link AsOfJoins}. The left's keys are read
 * first, and only the right rows that have one of them are held.
 */
final class JoinReduction {
    private static final int LEAST_RATIO = 10;
    private static final int LEAST_ROWS = 16 * Batch.TARGET_ROWS;

    private JoinReduction() {}

    static Plan.Join rewrite(Plan.Join join) {
        double right = Plans.estimatedRows(join.right());
        return right >= LEAST_ROWS && right >= LEAST_RATIO * Plans.estimatedRows(join.left()) && canReduce(join)
                ? reduce(join)
                : join;
    }

    static boolean canReduce(Plan.Join join) {
        return Costs.canRunTwice(join.left()) && !JoinKeys.of(join).left().isEmpty();
    }

    static Plan.Join reduce(Plan.Join join) {
        JoinKeys keys = JoinKeys.of(join);
        List<Column> wanted = Lists.map(keys.left(), Column::holding);
        Plan reduced = new Plan.Join(
                JoinKind.SEMI,
                join.right(),
                new Plan.Aggregate(join.left(), wanted, keys.left(), List.of()),
                Comparisons.allSame(keys.right(), wanted));
        return new Plan.Join(join.kind(), join.left(), reduced, join.condition(), join.mark());
    }
}
