package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.plan.Extremes;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the joins that look for the latest or the next row, such as the price in force at each sale, and tells them which
 * {@link Extremes} are read. They would otherwise give every earlier row too. The window or aggregate above still chooses.
 */
final class AsOfJoins {
    private AsOfJoins() {}

    /** Of each group of rows, only those with extreme values are read. */
    private record Need(List<Expression> group, Expression value, Extremes extremes) {
        Need below(Plan.Project project) {
            Map<Expression, Expression> definitions = Lists.zip(project.output(), project.definitions());
            return new Need(Lists.map(group, key -> key.inline(definitions)), value.inline(definitions), extremes);
        }
    }

    static Plan rewrite(Plan original) {
        Plan plan = original.mapInputs(AsOfJoins::rewrite);
        Need need = switch (plan) {
            case Plan.Window window -> needOf(window);
            case Plan.Aggregate aggregate -> needOf(aggregate);
            default -> null;
        };
        return need == null || Plans.isRandom(plan) ? plan : plan.mapInputs(input -> serve(input, need));
    }

    private static @Nullable Need needOf(Plan.Window window) {
        WindowCall call = window.calls().getFirst();
        if (window.limit() == Long.MAX_VALUE || call.orderBy().isEmpty()) {
            return null;
        }
        SortKey first = call.orderBy().getFirst();
        return new Need(call.partitionBy(), first.expression(), new Extremes(first.descending(), window.limit()));
    }

    private static @Nullable Need needOf(Plan.Aggregate aggregate) {
        Set<Need> needs = new HashSet<>();
        for (AggregateCall call : aggregate.calls()) {
            String name = call.function().name();
            if (call.isFiltered() || !List.of("max", "min", "max_by", "min_by").contains(name)) {
                return null;
            }
            needs.add(new Need(aggregate.keys(), call.arguments().getLast(), new Extremes(name.startsWith("max"), 1)));
        }
        return needs.size() == 1 ? needs.iterator().next() : null;
    }

    private static Plan serve(Plan plan, Need need) {
        return switch (plan) {
            case Plan.Project project
            when !Plans.isRandom(project) -> project.mapInputs(input -> serve(input, need.below(project)));
            case Plan.Join join -> serve(join, need);
            default -> plan;
        };
    }

    /** The rows to choose from must be on the right. If they are the larger side, only those with a wanted key are held. */
    private static Plan serve(Plan.Join join, Need need) {
        if (canServe(join, need)) {
            return told(join, need);
        }
        Plan.Join mirrored = JoinOrder.mirror(join);
        return mirrored != null && canServe(mirrored, need) && JoinReduction.canReduce(mirrored)
                ? told(JoinReduction.reduce(mirrored), need)
                : join;
    }

    private static boolean canServe(Plan.Join join, Need need) {
        JoinKeys keys = JoinKeys.of(join);
        return (join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT)
                && need.group.stream().allMatch(key -> Plans.covers(join.left(), key))
                && !keys.bounds().isEmpty()
                && keys.bounds().size() == keys.rest().size()
                && keys.bounds().stream().allMatch(bound -> bound.right().equals(need.value));
    }

    private static Plan told(Plan.Join join, Need need) {
        return new Plan.Join(join.kind(), join.left(), join.right(), join.condition(), join.mark(), need.extremes);
    }
}
