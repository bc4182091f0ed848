package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.WindowCall;
import java.util.Set;

/** What is worth computing twice, to save holding rows. */
final class Costs {
    private static final int MOST_PARTS = 100;
    private static final Set<String> CHEAP_CALLS =
            Set.of("=", "<>", "<", "<=", ">", ">=", "in", "and", "or", "not", "isnull", "isnotnull", "+", "-", "*");

    private Costs() {}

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
