package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.INT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Query.SetOperation.Operator;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.function.window.WindowFunctions;
import dev.varve.internal.sql.optimize.Sharing;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves whole queries: WITH, set operations, and LIMIT. */
public final class QueryBinder {
    private final Context context;
    private final Scope outer;

    /** {@code outer} is what a correlated query can see. */
    public QueryBinder(Context context, Scope outer) {
        this.context = context;
        this.outer = outer;
    }

    public Bound bind(Query query) {
        return switch (query) {
            case Query.Select select -> new SelectBinder(context, outer, select).bind(List.of(), Long.MAX_VALUE);
            case Query.Ordered ordered -> ordered(ordered);
            case Query.With with -> with(with);
            case Query.SetOperation operation -> operation.position().around(() -> combine(operation));
        };
    }

    private Bound ordered(Query.Ordered ordered) {
        long from = count(ordered.offset(), 0);
        long rows = count(ordered.limit(), Long.MAX_VALUE);
        long to = rows == Long.MAX_VALUE ? rows : from + rows;
        Query.Select select = ordered.body() instanceof Query.Select own
                ? own
                : Query.Select.all(new Relation.Subquery(ordered.body(), true));
        Bound sorted = new SelectBinder(context, outer, select).bind(ordered.orderBy(), to);
        return from == 0 && to == Long.MAX_VALUE
                ? sorted
                : new Bound(new Plan.Limit(sorted.plan(), from, to), sorted.columns());
    }

    private long count(@Nullable Node node, long otherwise) {
        if (node == null) {
            return otherwise;
        }
        Constant constant = node instanceof Node.Reference ? null : new ExpressionBinder(context, outer).constant(node);
        if (constant != null && constant.type().isIntegral() && constant.value() instanceof Long count && count >= 0) {
            return Math.min(count, Long.MAX_VALUE / 4);
        }
        String kind = constant == null
                ? "IS_UNFOLDABLE"
                : constant.isNull() ? "IS_NULL" : constant.type().isIntegral() ? "IS_NEGATIVE" : "DATA_TYPE";
        throw new VarveException(
                "INVALID_LIMIT_LIKE_EXPRESSION." + kind,
                "LIMIT and OFFSET take a constant integer that is not negative.");
    }

    private Bound with(Query.With with) {
        return new QueryBinder(naming(with.queries(), with.recursive()), outer).bind(with.body());
    }

    /** The context in which the queries of a WITH clause can be named. */
    public Context naming(List<Query.Named> queries, boolean recursive) {
        Context extended = context;
        Set<String> names = new HashSet<>();
        for (Query.Named named : queries) {
            if (!names.add(named.name().toLowerCase(Locale.ROOT))) {
                throw new VarveException("DUPLICATED_CTE_NAMES", "WITH defines `" + named.name() + "` twice.");
            }
            QueryBinder earlier = new QueryBinder(extended, outer);
            extended = extended.naming(
                    named.name(),
                    agreeing(() -> recursive
                            ? earlier.recursive(named)
                            : earlier.bind(named.query()).renamed(named.columns())));
        }
        return extended;
    }

    /** Each use of a named query binds it afresh, unless {@link Sharing} has all uses read one result. */
    private static Supplier<Bound> agreeing(Supplier<Bound> query) {
        AtomicReference<@Nullable Source> shared = new AtomicReference<>();
        AtomicBoolean isUsed = new AtomicBoolean();
        return () -> {
            Source source = shared.get();
            if (source == null) {
                Bound bound = query.get();
                source = Sharing.ofNamedQuery(
                        Plan.Project.keeping(bound.plan(), bound.columns()), isUsed.getAndSet(true));
                if (source == null) {
                    return bound;
                }
                shared.set(source);
            }
            Plan scan = Plan.Scan.of(source);
            return new Bound(scan, scan.output());
        };
    }

    private Bound recursive(Query.Named named) {
        if (!(named.query() instanceof Query.SetOperation union) || union.operator() != Operator.UNION) {
            return bind(named.query()).renamed(named.columns());
        }
        Bound anchor = bind(union.left()).renamed(named.columns());
        AtomicReference<List<Batch>> latest = new AtomicReference<>(List.of());
        boolean[] recurses = {false};
        Bound step = new QueryBinder(
                        context.naming(named.name(), () -> {
                            recurses[0] = true;
                            Plan scan = Plan.Scan.of(Source.of(named.name(), anchor.schema(), latest::get));
                            return new Bound(scan, scan.output());
                        }),
                        outer)
                .bind(union.right());
        if (!recurses[0]) {
            return bind(union).renamed(named.columns());
        }
        if (!union.all()) {
            throw new VarveException("UNION_NOT_SUPPORTED_IN_RECURSIVE_CTE", "A recursive query needs UNION ALL.");
        }
        commonTypes(List.of(anchor, step));
        List<DataType> types = Expression.types(anchor.columns());
        for (int i = 0; i < types.size(); i++) {
            DataType later = step.columns().get(i).type();
            if (!CastRules.canCast(later, types.get(i))) {
                throw new VarveException(
                        "CANNOT_MERGE_INCOMPATIBLE_DATA_TYPE",
                        "Column " + (i + 1) + " of `" + named.name() + "` starts as "
                                + types.get(i).sql() + ", which cannot hold a " + later.sql()
                                + ". Cast its first value.");
            }
        }
        List<Plan> inputs =
                Lists.map(List.of(anchor, step), side -> conformed(side, types).plan());
        List<Column> output = Lists.map(anchor.columns(), Column::holding);
        return new Bound(new Plan.Recursion(inputs, output, latest), output);
    }

    private Bound combine(Query.SetOperation operation) {
        List<Bound> sides = new ArrayList<>();
        Query left = operation;
        // A chain of unions is walked in a loop, since generated SQL can have thousands of links.
        do {
            sides.add(bind(((Query.SetOperation) left).right()));
            left = ((Query.SetOperation) left).left();
        } while (left instanceof Query.SetOperation next && absorbs(operation, next));
        sides.add(bind(left));
        Collections.reverse(sides);
        List<DataType> types = commonTypes(sides);
        sides.replaceAll(side -> conformed(side, types));
        if (operation.operator() != Operator.UNION) {
            return filterBy(operation, sides.get(0), sides.get(1));
        }
        List<Column> output = Lists.map(sides.getFirst().columns(), Column::holding);
        Plan union = new Plan.Union(
                Lists.map(sides, Bound::plan), output, Lists.map(sides, side -> List.copyOf(side.columns())));
        return new Bound(operation.all() ? union : distinct(union, output), output);
    }

    private static boolean absorbs(Query.SetOperation last, Query.SetOperation earlier) {
        return last.operator() == Operator.UNION
                && earlier.operator() == Operator.UNION
                && (earlier.all() || !last.all());
    }

    private static List<DataType> commonTypes(List<Bound> sides) {
        List<DataType> types = Expression.types(sides.getFirst().columns());
        for (Bound side : sides) {
            if (side.columns().size() != types.size()) {
                throw new VarveException(
                        "NUM_COLUMNS_MISMATCH",
                        "One side has " + types.size() + " columns and another "
                                + side.columns().size() + ".");
            }
            for (int i = 0; i < types.size(); i++) {
                DataType type =
                        TypeRules.common(types.get(i), side.columns().get(i).type());
                if (type == null) {
                    throw new VarveException(
                            "INCOMPATIBLE_COLUMN_TYPE",
                            "Column " + (i + 1) + " is " + types.get(i).sql() + " on one side and "
                                    + side.columns().get(i).type().sql() + " on another. Cast one of them.");
                }
                types.set(i, type);
            }
        }
        return types;
    }

    private Bound conformed(Bound side, List<DataType> types) {
        List<Expression> casts = new ArrayList<>();
        for (Column column : side.columns()) {
            casts.add(context.environment().cast(column, types.get(casts.size())));
        }
        return Bound.of(side.plan(), side.names(), casts);
    }

    /** INTERSECT and EXCEPT. With ALL, each copy of a row is numbered and must find the same number. */
    private static Bound filterBy(Query.SetOperation operation, Bound left, Bound right) {
        Plan unique = distinct(left.plan(), left.columns());
        Bound kept = operation.all() ? numbered(left) : new Bound(unique, left.columns());
        Bound other = operation.all() ? numbered(right) : right;
        JoinKind kind = operation.operator() == Operator.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
        return new Bound(
                new Plan.Join(kind, kept.plan(), other.plan(), Comparisons.allSame(kept.columns(), other.columns())),
                left.columns());
    }

    private static Bound numbered(Bound side) {
        List<Column> copy = List.of(new Column("copy", INT));
        return new Bound(
                new Plan.Window(side.plan(), copy, List.of(WindowFunctions.rowNumber(side.columns(), List.of()))),
                Lists.concat(side.columns(), copy));
    }

    static Plan distinct(Plan input, List<Column> columns) {
        for (Column column : columns) {
            if (!column.type().isOrderable()) {
                boolean hasMap = column.type().contains(MapType.class::isInstance);
                throw new VarveException(
                        "UNSUPPORTED_FEATURE.SET_OPERATION_ON_" + (hasMap ? "MAP_TYPE" : "VARIANT_TYPE"),
                        TypeRules.notOrderable(column));
            }
        }
        return Plan.Aggregate.distinct(input, columns);
    }
}
