package dev.varve.internal.sql.optimize;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.source.RangeSource;
import java.util.Set;

/** What is worth computing twice, to save holding rows. */
final class Costs {
    private static final int MOST_PARTS = 100;
    private static final Set<String> CHEAP_CALLS =
            Set.of("=", "<>", "<", "<=", ">", ">=", "in", "and", "or", "not", "isnull", "isnotnull", "+", "-", "*");

    private Costs() {}

    /** Whether a second run gives the same rows, and costs little: files of text would be parsed again. */
    static boolean canRunTwice(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> scan.source().isColumnar() || scan.source() instanceof RangeSource;
            case Plan.OneRow _ -> true;
            case Plan.Filter _, Plan.Project _, Plan.Expand _ ->
                !Plans.isRandom(plan) && canRunTwice(plan.inputs().getFirst());
            case Plan.Aggregate distinct ->
                distinct.calls().isEmpty()
                        // Either zero can stand for both.
                        && distinct.keys().stream().noneMatch(key -> key.type().contains(DataType::isFloating))
                        && !Plans.isRandom(plan)
                        && canRunTwice(distinct.input());
            default -> false;
        };
    }

    /** Whether it only filters and computes from stored columns, of which each run reads just those that it uses. */
    static boolean onlyPicksColumns(Plan plan, boolean withAnyFilter) {
        return switch (plan) {
            case Plan.Scan scan -> scan.source().isColumnar();
            case Plan.Filter filter when !withAnyFilter && !isCheap(filter.condition()) -> false;
            case Plan.Filter _, Plan.Project _ ->
                !Plans.isRandom(plan) && onlyPicksColumns(plan.inputs().getFirst(), withAnyFilter);
            default -> false;
        };
    }

    /** Whether it only reads, compares and adds. */
    static boolean isCheap(Expression expression) {
        int[] parts = {0};
        return !expression.any(part -> ++parts[0] > MOST_PARTS
                || !switch (part) {
                    case Column _, Constant _, WindowCall _ -> true;
                    case Cast _, Extract _ -> !part.type().isNested();
                    case Call call -> CHEAP_CALLS.contains(call.name());
                    default -> false;
                });
    }
}
