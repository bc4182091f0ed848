package dev.varve.internal.sql.optimize;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.execute.SharedRows;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.plan.Subquery;
import dev.varve.internal.sql.runtime.Execution;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Makes a plan that is used in several places run once, where two runs could differ. Each use first becomes a scan of
 * the unprepared plan. When the uses are optimized, and so have named their columns, the plan is optimized for those.
 */
public final class Sharing {
    private static final int MOST_COPIED_OPERATORS = 200;
    private static final AtomicLong NUMBERS = new AtomicLong();

    /** A plan that is to run once, before it is optimized. */
    public static final class Unprepared implements Source {
        /** A source may read one with a lower number, and never the reverse. */
        private final long number = NUMBERS.incrementAndGet();

        private final StructType schema;
        private final long estimatedRows;
        private Plan plan;

        private Unprepared(Plan plan) {
            this.plan = plan;
            schema = new StructType(Lists.map(plan.output(), column -> new Field(column.name(), column.type())));
            estimatedRows = (long) Plans.estimatedRows(plan);
        }

        /** Changes the plan, but not its columns, for all its uses. */
        public void rewrite(UnaryOperator<Plan> step) {
            plan = step.apply(plan);
        }

        @Override
        public StructType schema() {
            return schema;
        }

        @Override
        public long estimatedRows() {
            return estimatedRows;
        }

        @Override
        public String describe() {
            return "rows to compute once";
        }

        @Override
        public Morsels open(Plan.Scan scan, Execution execution) {
            throw new IllegalStateException("The planner left a shared plan unprepared");
        }
    }

    private record Optimized(Unprepared source, Plan plan, List<Integer> positions) {}

    private final TreeMap<Unprepared, Set<Integer>> needs =
            new TreeMap<>(Comparator.comparingLong(source -> source.number));
    private final IdentityHashMap<Source, Source> prepared = new IdentityHashMap<>();

    private Sharing() {}

    /**
     * A source of a named query's rows, or null if each use should have a copy of the plan. Uses must agree on random
     * values, and copies of copies must not multiply without bound.
     */
    public static @Nullable Source ofNamedQuery(Plan plan, boolean isUsedAgain) {
        boolean isLarge = operators(plan, isUsedAgain) > MOST_COPIED_OPERATORS;
        return (isLarge || Plans.anyOperator(plan, Plans::isRandom)) && canShare(plan) ? new Unprepared(plan) : null;
    }

    /** Those of subqueries always count, since one use of NOT IN already makes three copies. */
    private static int operators(Plan plan, boolean countsOwn) {
        int count = countsOwn ? 1 : 0;
        for (Plan input : plan.inputs()) {
            count += operators(input, countsOwn);
        }
        for (Expression expression : plan.expressions()) {
            count += operators(expression);
        }
        return count;
    }

    private static int operators(Expression expression) {
        int count = expression instanceof Subquery subquery ? operators(subquery.plan(), true) : 0;
        for (Expression child : expression.children()) {
            count += operators(child);
        }
        return count;
    }

    /** The plan with the same rows each time it runs: the order of rows can decide a limit, or the last digit of a sum. */
    public static Plan repeatable(Plan plan) {
        boolean mayDiffer = plan instanceof Plan.Limit
                || plan instanceof Plan.Aggregate
                || Plans.isRandom(plan)
                || (plan instanceof Plan.Scan scan && scan.source().isForOneReading());
        return mayDiffer && canShare(plan)
                ? new Plan.Scan(
                        new Unprepared(plan),
                        plan.output(),
                        Rows.range(0, plan.output().size()),
                        List.of())
                : plan.mapInputs(Sharing::repeatable);
    }

    private static boolean canShare(Plan plan) {
        return Plans.freeColumns(plan).isEmpty()
                && !Plans.anyOperator(
                        plan,
                        part -> part instanceof Plan.Scan scan && scan.source().changesAsItIsRead());
    }

    /** Makes the shared plans that an optimized plan reads ready to run. */
    static Plan prepare(Plan plan, Environment environment) {
        Sharing sharing = new Sharing();
        sharing.noteNeeds(plan);
        ArrayDeque<Optimized> innermostFirst = new ArrayDeque<>();
        while (!sharing.needs.isEmpty()) {
            Map.Entry<Unprepared, Set<Integer>> latest = sharing.needs.pollLastEntry();
            Plan shared = latest.getKey().plan;
            List<Integer> positions = List.copyOf(latest.getValue());
            Plan optimized = Optimizer.rewrite(shared, Lists.map(positions, shared.output()::get), environment);
            sharing.noteNeeds(optimized);
            innermostFirst.push(new Optimized(latest.getKey(), optimized, positions));
        }
        for (Optimized next : innermostFirst) {
            sharing.prepared.put(
                    next.source(), new SharedRows(next.source().schema(), sharing.link(next.plan()), next.positions()));
        }
        return innermostFirst.isEmpty() ? plan : sharing.link(plan);
    }

    private void noteNeeds(Plan plan) {
        if (plan instanceof Plan.Scan scan && scan.source() instanceof Unprepared source) {
            Arrays.stream(scan.positions()).forEach(needs.computeIfAbsent(source, _ -> new TreeSet<>())::add);
        }
        for (Plan input : plan.inputs()) {
            noteNeeds(input);
        }
    }

    private Plan link(Plan plan) {
        return plan instanceof Plan.Scan scan
                ? new Plan.Scan(
                        prepared.getOrDefault(scan.source(), scan.source()),
                        scan.output(),
                        scan.positions(),
                        scan.filters())
                : plan.mapInputs(this::link);
    }
}
