package dev.varve.internal.sql.execute;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Condition;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.Counters;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.OrderedReader;
import dev.varve.internal.sql.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Opens plans as streams. An operator that needs all of its input reads it here, before it returns. */
public final class Executor {
    private final Execution execution;

    public Executor(Execution execution) {
        this.execution = execution;
    }

    /** The plan's rows in order, for one thread to read. */
    public OrderedReader read(Plan plan) {
        return ordered(open(plan), plan);
    }

    /** The plan's rows, for all cores to read. The execution closes the stream. */
    public Morsels open(Plan plan) {
        return open(plan, Hints.NONE);
    }

    private Morsels open(Plan plan, Hints hints) {
        return measured(plan, () -> create(plan, hints));
    }

    private Morsels measured(Plan plan, Supplier<Morsels> opening) {
        if (!execution.isMeasured()) {
            return opening.get();
        }
        Counters counters = execution.counters(plan);
        long opened = System.nanoTime();
        Morsels morsels = opening.get();
        counters.nanos.add(System.nanoTime() - opened);
        return morsels.map(morsel -> () -> {
            long start = System.nanoTime();
            Batch batch = morsel.next();
            counters.nanos.add(System.nanoTime() - start);
            counters.rows.add(batch == null ? 0 : batch.size());
            return batch;
        });
    }

    private Morsels create(Plan plan, Hints hints) {
        return switch (plan) {
            case Plan.Scan scan -> scan(scan, hints);
            case Plan.Join join ->
                new HashJoin(join, execution).run(open(join.right()), hints, known -> open(join.left(), known));
            case Plan.Union union -> {
                List<Morsels> streams = new ArrayList<>();
                for (Plan input : union.inputs()) {
                    streams.add(project(open(input), union.rows().get(streams.size()), input.output()));
                }
                yield Streams.concatenate(streams);
            }
            case Plan.Recursion recursion -> recurse(recursion);
            case Plan.OneRow _ -> Morsels.of(List.of(new Batch(1)));
            case Plan.Limit limit -> limit(limit);
            case Plan.Filter filter ->
                open(filter.input(), hints.below(filter))
                        .map(morsel -> filter(morsel, filter.condition(), filter.output()));
            case Plan.Project project ->
                project(
                        open(project.input(), hints.below(project)),
                        project.definitions(),
                        project.input().output());
            case Plan.Aggregate aggregate -> aggregate(aggregate, Long.MAX_VALUE);
            case Plan.Sort sort -> {
                Morsels input = open(sort.input());
                yield new Sorting(sort, execution).run(input);
            }
            case Plan.Window window -> {
                Morsels input = open(window.input());
                yield new Windowing(window, execution).run(input);
            }
            case Plan.Generate generate ->
                open(generate.input())
                        .map(morsel -> new Generation(generate, generate.input().output(), morsel));
            case Plan.Expand expand -> Expansion.run(expand, open(expand.input()));
        };
    }

    private Morsels scan(Plan.Scan scan, Hints hints) {
        Plan.Scan hinted = scan.source().isColumnar() ? hints.addTo(scan) : scan;
        Morsels rows = execution.own(scan.source().open(hinted, execution));
        if (execution.isMeasured()) {
            execution.counters(scan).details = execution.counters(hinted).details;
        }
        return rows;
    }

    static Morsel filter(Morsel input, Expression test, List<Column> layout) {
        Condition condition = new Condition(Logic.conjuncts(test), layout);
        return input.map(batch -> Selections.keep(batch, condition.select(batch)));
    }

    private static Morsels project(Morsels input, List<Expression> definitions, List<Column> layout) {
        return definitions.equals(layout)
                ? input
                : input.map(morsel -> morsel.map(new Projection(definitions, layout)::apply));
    }

    private OrderedReader ordered(Morsels morsels, Plan plan) {
        return execution.own(new OrderedReader(morsels, Expression.types(plan.output()), execution.cancellation()));
    }

    /** No morsel can contribute more than the limit, so each is cut first and the rows past it are never read. */
    private Morsels limit(Plan.Limit limit) {
        if (limit.to() == limit.from()) {
            return Morsels.of(List.of());
        }
        OrderedReader rows =
                ordered(openAny(limit.input(), limit.to()).map(morsel -> Streams.slice(morsel, 0, limit.to())), limit);
        return Morsels.of(1, _ -> Streams.slice(rows, limit.from(), limit.to()));
    }

    /** The plan's rows, for a reader to which any {@code count} of them will do. */
    private Morsels openAny(Plan plan, long count) {
        return switch (plan) {
            case Plan.Project project ->
                measured(
                        plan,
                        () -> project(
                                openAny(project.input(), count),
                                project.definitions(),
                                project.input().output()));
            case Plan.Aggregate distinct
            when distinct.calls().isEmpty() -> measured(plan, () -> aggregate(distinct, count));
            default -> open(plan);
        };
    }

    private Morsels aggregate(Plan.Aggregate aggregate, long enoughGroups) {
        Morsels input = open(aggregate.input());
        return new HashAggregation(aggregate, execution, enoughGroups).run(input);
    }

    private Morsels recurse(Plan.Recursion recursion) {
        List<Batch> all = new ArrayList<>();
        for (int level = 0; ; level++) {
            List<Batch> added = new ArrayList<>();
            OrderedReader rows = read(recursion.inputs().get(Math.min(level, 1)));
            for (Batch batch; (batch = rows.next()) != null; ) {
                added.add(batch);
            }
            if (added.isEmpty()) {
                return Morsels.of(all);
            }
            if (level >= Integer.parseInt(requireNonNull(execution.settings().get(Settings.RECURSION_LEVELS)))) {
                throw new VarveException(
                        "RECURSION_LEVEL_LIMIT_EXCEEDED",
                        "The recursive query still adds rows after " + level + " levels. Give it a condition that"
                                + " ends it, or raise " + Settings.RECURSION_LEVELS + ".");
            }
            all.addAll(added);
            recursion.latest().set(added);
        }
    }
}
