package dev.varve.internal.sql.optimize;

import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.expression.WindowCall.Bound.Kind;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.function.window.FramedAggregate;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs aggregates over whole partitions, such as {@code sum(x) OVER (PARTITION BY k)}, as a GROUP BY that is joined back.
 * The table is read twice, but its rows are neither held nor put together from their columns.
 */
final class PartitionTotals {
    private static final int LEAST_ROWS = 16 * Batch.TARGET_ROWS;

    private final Plan query;
    private @Nullable Plan pruned;

    private PartitionTotals(Plan query) {
        this.query = query;
    }

    /** A scan with its filters, and some expressions written in its columns. */
    private record Reading(Plan plan, List<Expression> expressions) {}

    static Plan rewrite(Plan query) {
        return new PartitionTotals(query).joined(query);
    }

    private Plan joined(Plan plan) {
        Plan rewritten = plan.mapInputs(this::joined);
        if (!(plan instanceof Plan.Window window) || !window.calls().stream().allMatch(PartitionTotals::isTotal)) {
            return rewritten;
        }
        Reading again = read(window.input(), window.expressions());
        if (again == null || !repays(window)) {
            return rewritten;
        }
        List<WindowCall> calls = Lists.map(again.expressions, WindowCall.class::cast);
        List<Expression> keys = calls.getFirst().partitionBy();
        List<Column> groups = Lists.map(keys, Column::holding);
        return new Plan.Join(
                JoinKind.SINGLE,
                rewritten.inputs().getFirst(),
                new Plan.Aggregate(
                        again.plan,
                        Lists.concat(groups, window.columns()),
                        keys,
                        Lists.map(
                                calls, call -> (AggregateCall)
                                        new AggregateCall(((FramedAggregate) call.function()).function())
                                                .with(call.arguments()))),
                Comparisons.allSame(window.calls().getFirst().partitionBy(), groups));
    }

    /** With many partitions of narrow rows, the join takes twice as long as the window. */
    private boolean repays(Plan.Window window) {
        if (window.calls().getFirst().partitionBy().isEmpty()) {
            return true;
        }
        pruned = pruned == null ? Pruning.rewrite(query) : pruned;
        return holdsDocuments(pruned, window.columns());
    }

    /** Whether the window that adds these columns stores whole variants. */
    private static boolean holdsDocuments(Plan plan, List<Column> columns) {
        if (plan instanceof Plan.Window window && window.columns().equals(columns)) {
            return window.output().stream()
                    .anyMatch(column -> column.type().contains(type -> type == Primitive.VARIANT));
        }
        return plan.inputs().stream().anyMatch(input -> holdsDocuments(input, columns));
    }

    /** A window shows its rows to an aggregate in the table's order, and GROUP BY may not. */
    private static boolean isTotal(WindowCall call) {
        return call.function() instanceof FramedAggregate(AggregateFunction function)
                && !function.dependsOnOrder()
                && call.orderBy().isEmpty()
                && isEndless(call.frame().start())
                && isEndless(call.frame().end());
    }

    /** Without an order, all rows are peers. */
    private static boolean isEndless(WindowCall.Bound bound) {
        return bound.kind() == Kind.PARTITION || bound.kind() == Kind.PEERS;
    }

    /** Null unless computing the expressions for the plan's rows once more costs little. */
    private static @Nullable Reading read(Plan plan, List<Expression> expressions) {
        return switch (plan) {
            case Plan.Scan scan
            when scan.source().isColumnar()
                    && scan.source().estimatedRows() >= LEAST_ROWS
                    && expressions.stream()
                            .allMatch(expression -> Plans.covers(scan, expression) && Costs.isCheap(expression)) ->
                new Reading(scan, expressions);
            case Plan.Project project -> {
                Map<Expression, Expression> definitions = Lists.zip(project.output(), project.definitions());
                yield expressions.stream().anyMatch(expression -> !Costs.isCheap(expression))
                        ? null
                        : read(project.input(), Lists.map(expressions, expression -> expression.inline(definitions)));
            }
            case Plan.Filter filter -> {
                Reading all = read(filter.input(), Lists.concat(expressions, List.of(filter.condition())));
                yield all == null
                        ? null
                        : new Reading(
                                new Plan.Filter(all.plan, all.expressions.getLast()),
                                all.expressions.subList(0, expressions.size()));
            }
            case Plan.Window window when window.limit() == Long.MAX_VALUE -> read(window.input(), expressions);
            default -> null;
        };
    }
}
