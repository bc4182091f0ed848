package dev.varve.internal.sql.optimize;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Moves conditions towards the scans. Conditions that end up together keep their order, as one may guard the next. */
final class FilterPushdown {
    private FilterPushdown() {}

    static Plan rewrite(Plan plan) {
        return push(plan, List.of());
    }

    private static Plan push(Plan plan, List<Expression> conditions) {
        return switch (plan) {
            case Plan.Filter filter
            when filter.condition().isDeterministic() ->
                push(filter.input(), Lists.concat(Logic.conjuncts(filter.condition()), conditions));
            case Plan.Scan scan ->
                Plan.Filter.of(new Plan.Scan(scan.source(), scan.output(), scan.positions(), conditions), conditions);
            case Plan.Join join -> join(join, new ArrayList<>(conditions));
            case Plan.Union union
            when union.rows().stream().flatMap(List::stream).allMatch(Expression::isDeterministic) -> {
                List<Plan> inputs = new ArrayList<>();
                for (List<Expression> row : union.rows()) {
                    Map<Expression, Expression> definitions = Lists.zip(union.output(), row);
                    inputs.add(push(
                            union.inputs().get(inputs.size()),
                            Lists.map(conditions, part -> part.inline(definitions))));
                }
                yield union.with(inputs);
            }
            default -> pushThrough(plan, conditions);
        };
    }

    private static Plan pushThrough(Plan plan, List<Expression> conditions) {
        List<Expression> above = new ArrayList<>(conditions);
        Map<Expression, Expression> passing = above.isEmpty() ? Map.of() : passing(plan);
        List<Expression> below = movable(
                above,
                part -> !passing.isEmpty() && passing.keySet().containsAll(part.columns())
                        ? part.inline(passing)
                        : null);
        Plan pushed = plan.mapInputs(input -> push(input, below));
        return Plan.Filter.of(pushed instanceof Plan.Window window ? limited(window, above) : pushed, above);
    }

    /** Positions and ranks do not depend on later rows, so a condition that bounds one makes those needless. */
    private static Plan limited(Plan.Window window, List<Expression> above) {
        if (!window.calls().stream()
                .allMatch(call ->
                        call.isDeterministic() && List.of("row_number", "rank").contains(call.name()))) {
            return window;
        }
        long limit = window.limit();
        for (Expression condition : above) {
            if (condition instanceof Call call
                    && List.of("<", "<=", "=").contains(call.name())
                    && window.columns().contains(Implications.unwidened(call.argument(0)))
                    && call.argument(0).type().isIntegral()
                    && call.argument(1) instanceof Constant constant
                    && constant.value() instanceof Long bound) {
                limit = Math.clamp(bound, 1, limit);
            }
        }
        return new Plan.Window(window.input(), window.columns(), window.calls(), limit);
    }

    /**
     * Takes the conditions that have a form below the operator, and returns those forms. One that could fail on a row
     * which an earlier condition would remove stays if that one does.
     */
    private static List<Expression> movable(
            List<Expression> conditions, Function<Expression, @Nullable Expression> formBelow) {
        List<Expression> moved = new ArrayList<>();
        List<Expression> staying = new ArrayList<>();
        for (Expression condition : conditions) {
            Expression below = condition.isDeterministic() ? formBelow.apply(condition) : null;
            if (below != null && (staying.isEmpty() || !Implications.canFail(below))) {
                moved.add(below);
            } else {
                staying.add(condition);
            }
        }
        conditions.clear();
        conditions.addAll(staying);
        return moved;
    }

    /** The output columns that a condition can be tested on below the operator, with what they are there. */
    private static Map<Expression, Expression> passing(Plan plan) {
        return switch (plan) {
            case Plan.Project project -> {
                Map<Expression, Expression> passing = Lists.zip(project.output(), project.definitions());
                passing.values().removeIf(definition -> !isCheap(definition));
                yield passing;
            }
            case Plan.Aggregate aggregate -> {
                Map<Expression, Expression> passing =
                        Lists.zip(aggregate.output().subList(0, aggregate.keys().size()), aggregate.keys());
                passing.values()
                        .removeIf(key -> !key.isDeterministic() || key.type().contains(DataType::isFloating));
                yield passing;
            }
            case Plan.Window window -> unchanged(window.calls().getFirst().partitionBy());
            case Plan.Generate generate -> unchanged(generate.input().output());
            case Plan.Sort sort
            when sort.limit() == Long.MAX_VALUE -> unchanged(sort.input().output());
            default -> Map.of();
        };
    }

    private static Map<Expression, Expression> unchanged(List<? extends Expression> values) {
        return Lists.zip(values, values);
    }

    /** Projections are lazy, so a costly one loses nothing by staying below its filter, and is not computed twice. */
    private static boolean isCheap(Expression definition) {
        return definition instanceof Constant
                || Plans.isAccess(definition instanceof Cast cast ? cast.operand() : definition);
    }

    private static Plan join(Plan.Join join, List<Expression> above) {
        JoinKind kind = narrowed(join, above);
        List<Expression> given = Logic.conjuncts(join.condition());
        if (kind == JoinKind.INNER) {
            given.addAll(above);
            above.clear();
        }
        List<Expression> on = Implications.withCommonParts(given);
        if (kind == JoinKind.INNER) {
            Implications.addTransitive(on);
        }
        List<Expression> left = kind.keepsLeft() ? new ArrayList<>() : takeFor(join.left(), join.right(), on);
        List<Expression> right = kind.keepsRight() ? new ArrayList<>() : takeFor(join.right(), join.left(), on);
        if (!kind.keepsRight()) {
            left.addAll(movable(above, part -> Plans.covers(join.left(), part) ? part : null));
        } else if (kind == JoinKind.RIGHT) {
            right.addAll(movable(above, part -> Plans.covers(join.right(), part) ? part : null));
        }
        return Plan.Filter.of(
                new Plan.Join(kind, push(join.left(), left), push(join.right(), right), Logic.all(on), join.mark()),
                above);
    }

    /** An outer join need not pad rows that the conditions above it remove. */
    private static JoinKind narrowed(Plan.Join join, List<Expression> above) {
        if (!List.of(JoinKind.LEFT, JoinKind.RIGHT, JoinKind.FULL).contains(join.kind())) {
            return join.kind();
        }
        boolean left = join.kind().keepsLeft() && !Implications.rejectNullsOf(join.right(), above);
        boolean right = join.kind().keepsRight() && !Implications.rejectNullsOf(join.left(), above);
        return left ? (right ? JoinKind.FULL : JoinKind.LEFT) : right ? JoinKind.RIGHT : JoinKind.INNER;
    }

    /** As in Spark, a join's own conditions guard nothing: one that reads a single side is tested before the join. */
    private static List<Expression> takeFor(Plan side, Plan other, List<Expression> on) {
        return Lists.extract(
                on, part -> part.isDeterministic() && Plans.covers(side, part) && !Plans.covers(other, part));
    }
}
