package dev.varve.internal.sql.optimize;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.execute.RowQuery;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.plan.DeferredCast;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drops the columns that nothing reads. Below an operator that stores its rows (a sort, window or join), it also
 * replaces a variant or struct by just the paths that are read above, so that no whole document is put together.
 */
final class Pruning {
    private Pruning() {}

    /** A plan, and for each access that has moved into it, what stands for that access now. */
    private record Pruned(Plan plan, Map<Expression, Expression> moved) {}

    static Plan rewrite(Plan plan) {
        return prune(plan, new LinkedHashSet<>(plan.output())).plan;
    }

    private static Pruned prune(Plan plan, Set<Expression> needs) {
        if (plan instanceof Plan.Project project) {
            return project(project, needs);
        }
        if (plan instanceof Plan.Recursion) {
            return new Pruned(plan.mapInputs(Pruning::rewrite), Map.of());
        }
        Set<Column> roots = new HashSet<>(Lists.map(needs, Plans::root));
        if (onlyAddsColumns(plan) && plan.inputs().get(0).output().containsAll(roots)) {
            return prune(plan.inputs().get(0), needs);
        }
        Plan narrowed = narrow(plan, roots, needs);
        boolean passesColumns =
                !(plan instanceof Plan.Aggregate || plan instanceof Plan.Union || plan instanceof Plan.Expand);
        Set<Expression> below = passesColumns ? new LinkedHashSet<>(needs) : new LinkedHashSet<>();
        for (Expression expression : narrowed.expressions()) {
            Plans.addAccesses(expression, below);
        }
        Map<Expression, Expression> moved = new HashMap<>();
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : plan.inputs()) {
            Set<Expression> own = within(input, below);
            Pruned pruned = prune(input, own);
            moved.putAll(pruned.moved);
            boolean stores = plan instanceof Plan.Sort
                    || plan instanceof Plan.Window
                    || plan instanceof Plan.Join
                    || plan instanceof Plan.Limit;
            inputs.add(stores ? precompute(pruned.plan, own, moved) : pruned.plan);
        }
        return new Pruned(
                narrowed.map(inputs, expression -> apply(expression, moved)), passesColumns ? moved : Map.of());
    }

    private static Set<Expression> within(Plan plan, Set<Expression> accesses) {
        Set<Column> available = new HashSet<>(plan.output());
        Set<Expression> own = new LinkedHashSet<>(accesses);
        own.removeIf(access -> !available.contains(Plans.root(access)));
        return own;
    }

    private static boolean onlyAddsColumns(Plan plan) {
        return plan instanceof Plan.Window
                || (plan instanceof Plan.Join join && (join.kind() == JoinKind.SINGLE || join.kind() == JoinKind.MARK));
    }

    private static Expression apply(Expression expression, Map<Expression, Expression> moved) {
        return moved.isEmpty()
                ? expression
                : expression.replace(part -> Plans.isAccess(part) ? moved.getOrDefault(part, part) : null);
    }

    /** The operator without the outputs that are not needed. */
    private static Plan narrow(Plan plan, Set<Column> needed, Set<Expression> accesses) {
        List<Column> output = plan.output();
        int keyCount =
                plan instanceof Plan.Aggregate aggregate ? aggregate.keys().size() : 0;
        int[] kept = new int[output.size()];
        int count = 0;
        for (int i = 0; i < kept.length; i++) {
            kept[count] = i;
            count += i < keyCount || needed.contains(output.get(i)) ? 1 : 0;
        }
        int[] positions = Rows.trim(kept, count);
        return switch (plan) {
            case Plan.Scan scan ->
                new Plan.Scan(
                        scan.source()
                                .forPaths(
                                        variantPaths(accesses),
                                        accesses.stream()
                                                .anyMatch(access -> access.type() == Primitive.VARIANT
                                                        || access.type().isNested())),
                        pick(output, positions),
                        Rows.take(scan.positions(), positions),
                        scan.filters());
            case Plan.Union union ->
                new Plan.Union(
                        union.inputs(), pick(output, positions), Lists.map(union.rows(), row -> pick(row, positions)));
            case Plan.Expand expand ->
                new Plan.Expand(
                        expand.input(), pick(output, positions), Lists.map(expand.rows(), row -> pick(row, positions)));
            case Plan.Aggregate aggregate -> {
                List<AggregateCall> calls = new ArrayList<>();
                for (int i = keyCount; i < positions.length; i++) {
                    calls.add(aggregate.calls().get(positions[i] - keyCount));
                }
                yield new Plan.Aggregate(aggregate.input(), pick(output, positions), aggregate.keys(), calls);
            }
            case Plan.Generate(Plan input, List<Column> columns, Generator generator)
            when generator.array() instanceof RowQuery query -> {
                List<Column> read = columns.stream().filter(needed::contains).toList();
                RowQuery less = new RowQuery(
                        rewrite(Plan.Project.keeping(query.plan(), read)), query.parameters(), query.children());
                yield new Plan.Generate(input, read, (Generator) generator.with(List.of(less)));
            }
            default -> plan;
        };
    }

    /** The path by which each access enters a variant column. What it takes from there on is inside that path. */
    private static List<VariantPath> variantPaths(Set<Expression> accesses) {
        List<VariantPath> paths = new ArrayList<>();
        for (Expression access : accesses) {
            Expression first = access;
            while (!(first instanceof Column || first.children().get(0) instanceof Column)) {
                first = first.children().get(0);
            }
            if (Plans.root(access).type() == Primitive.VARIANT) {
                paths.add(first instanceof Extract extract ? extract.path() : VariantPath.ROOT);
            }
        }
        return paths;
    }

    private static <T> List<T> pick(List<T> items, int[] positions) {
        List<T> picked = new ArrayList<>(positions.length);
        for (int position : positions) {
            picked.add(items.get(position));
        }
        return picked;
    }

    /** A path into a column that is itself only a path is asked of the input whole, and evaluated by whoever reads it. */
    private static Pruned project(Plan.Project project, Set<Expression> needs) {
        Map<Expression, Expression> definitions = Lists.zip(project.output(), project.definitions());
        Map<Expression, Expression> moved = new HashMap<>();
        Set<Column> computed = new HashSet<>();
        Set<Expression> below = new LinkedHashSet<>();
        for (Expression need : needs) {
            Column root = Plans.root(need);
            Expression definition = requireNonNull(definitions.get(root));
            if (need != root && Plans.isAccess(definition)) {
                Expression whole = need.replace(part -> part == root ? definition : null);
                moved.put(need, whole);
                below.add(whole);
            } else {
                computed.add(root);
                Plans.addAccesses(definition, below);
            }
        }
        Pruned input = prune(project.input(), within(project.input(), below));
        List<Column> output = new ArrayList<>(project.output());
        output.retainAll(computed);
        List<Expression> kept =
                Lists.map(output, column -> apply(requireNonNull(definitions.get(column)), input.moved));
        moved.replaceAll((need, whole) -> apply(whole, input.moved));
        for (Expression replacement : moved.values()) {
            for (Column column : replacement.columns()) {
                if (!output.contains(column)) {
                    output.add(column);
                    kept.add(column);
                }
            }
        }
        return new Pruned(new Plan.Project(input.plan, output, kept), moved);
    }

    /** Exactly what the needs read, with each path made a column. */
    private static Plan precompute(Plan input, Set<Expression> needs, Map<Expression, Expression> moved) {
        Map<Column, Expression> columns = new LinkedHashMap<>();
        for (Expression need : needs) {
            Expression current = moved.getOrDefault(need, need);
            if (current instanceof Column || !Plans.isAccess(current)) {
                current.columns().forEach(column -> columns.put(column, column));
                continue;
            }
            boolean deferred = current instanceof Extract extract && extract.canFail();
            Expression stored = deferred ? DeferredCast.attempt((Extract) current) : current;
            Column column = new Column(current.toString(), stored.type());
            columns.put(column, stored);
            moved.put(need, deferred ? DeferredCast.conclude(column, (Extract) current) : column);
        }
        return new Plan.Project(input, List.copyOf(columns.keySet()), List.copyOf(columns.values()));
    }
}
