package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.expression.Planned;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.plan.Subquery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one SELECT with its ORDER BY. Every clause is first bound in terms of the FROM clause's columns; the
 * operators are then stacked in SQL's order, each rewriting what is left to read its output.
 */
final class SelectBinder {
    /** An alias is copied into each later item that uses it, so a chain of them can grow exponentially. */
    private static final int MOST_PARTS_OF_AN_ITEM = 500_000;

    private final Context context;
    private final Query.Select select;
    private final Scope input;
    private Plan plan;

    /** The select list, with stars expanded. */
    private final List<Scope.Entry> items = new ArrayList<>();

    private final List<Generator> generators = new ArrayList<>();
    private final List<List<Column>> generated = new ArrayList<>();

    SelectBinder(Context context, Scope outer, Query.Select select) {
        this.context = context;
        this.select = select;
        Relation from = select.from();
        RelationBinder.Table table = from == null
                ? new RelationBinder.Table(new Plan.OneRow(), List.of())
                : new RelationBinder(context, outer).bind(from);
        plan = table.plan();
        input = outer.under(table.entries());
    }

    Bound bind(List<Node.SortKey> orderBy, long limit) {
        Node where = select.where();
        if (where != null) {
            plan = new Plan.Filter(plan, binder(input).condition(where, "WHERE"));
        }
        select.items().forEach(this::addItem);
        List<Expression> values = Lists.map(items, Scope.Entry::value);
        List<SortKey> order = order(orderBy, values);
        Aggregation aggregation = select.groupBy() == null ? null : grouping(select.groupBy(), values);
        Scope aliases = input.under(items);
        Expression having = condition(
                select.having(),
                aggregation == null ? aliases : aliases.under(aggregation.keysAmong(input.entries())),
                "HAVING");
        // In QUALIFY the input's columns hide the aliases, except those of windows.
        List<Scope.Entry> windows = new ArrayList<>(items);
        windows.removeIf(item -> !item.value().has(WindowCall.class));
        Expression qualify = condition(select.qualify(), input.over(items).under(windows), "QUALIFY");
        ExpressionBinder.refuseWindows(having, "HAVING");

        List<Expression> rest = new ArrayList<>(List.of(having, qualify));
        rest.addAll(generators);
        rest.addAll(values);
        int selectedEnd = rest.size();
        if (aggregation == null && (select.having() != null || anyAggregates(rest))) {
            aggregation = new Aggregation(plan, List.of(), null, context.environment());
        }
        rest.addAll(SortKey.expressions(order));
        if (aggregation == null && anyAggregates(rest)) {
            throw new VarveException(
                    "UNSUPPORTED_EXPR_FOR_OPERATOR",
                    "ORDER BY has an aggregate, but the query has none. Add GROUP BY.");
        }
        if (aggregation != null) {
            for (int i = 1; i <= rest.size(); i++) {
                // HAVING, which is first in the list, goes last, so that a fault in SELECT is the one reported.
                int index = i % rest.size();
                rest.set(index, aggregation.lift(rest.get(index), index > 0 && index < selectedEnd));
            }
            plan = aggregation.plan(plan);
            if (!generated.isEmpty() && plan.expressions().stream().anyMatch(this::readsGenerated)) {
                throw new VarveException(
                        "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                        "A generator in SELECT runs after grouping. To group or aggregate its rows, move it to FROM, after LATERAL.");
            }
        }
        int next = 2 + generators.size();
        List<Expression> beforeGenerating = new ArrayList<>(rest.subList(2, next));
        beforeGenerating.add(rest.get(0));
        drawOnce(rest, next, selectedEnd, beforeGenerating);
        List<Expression> early = Logic.conjuncts(rest.get(0));
        List<Expression> late = Lists.extract(early, this::readsGenerated);
        plan = Plan.Filter.of(plan, early);
        boolean generatesFirst = rest.subList(2, next).stream().noneMatch(generator -> generator.has(WindowCall.class));
        if (generatesFirst) {
            addGenerators(rest.subList(2, next));
        }
        drawOnce(rest, next, selectedEnd, rest);
        addWindows(rest);
        plan = Plan.Filter.of(plan, Logic.conjuncts(rest.get(1)));
        if (!generatesFirst) {
            addGenerators(rest.subList(2, next));
        }
        plan = Plan.Filter.of(plan, late);
        return finish(
                rest.subList(next, next + values.size()),
                SortKey.with(order, rest.subList(next + values.size(), rest.size())),
                limit);
    }

    /** Makes a column of each random item, from {@code from} up to {@code to}, that an alias has copied elsewhere and that one of {@code readers} has. */
    private void drawOnce(List<Expression> all, int from, int to, List<Expression> readers) {
        for (int i = from; i < to; i++) {
            Expression item = all.get(i);
            if (!item.isDeterministic()
                    && !item.has(WindowCall.class)
                    && Plans.covers(plan, item)
                    && readers.stream().anyMatch(reader -> reader.any(item::equals))
                    && all.stream().filter(other -> other.any(item::equals)).count() > 1) {
                Column drawn = Column.holding(item);
                plan = Plan.Project.adding(plan, List.of(drawn), List.of(item));
                all.replaceAll(other -> other.replace(part -> item.equals(part) ? drawn : null));
            }
        }
    }

    private boolean readsGenerated(Expression expression) {
        for (List<Column> columns : generated) {
            if (!Collections.disjoint(columns, expression.columns())) {
                return true;
            }
        }
        return false;
    }

    private void addGenerators(List<Expression> lifted) {
        for (int i = 0; i < lifted.size(); i++) {
            plan = new Plan.Generate(plan, generated.get(i), (Generator) lifted.get(i));
        }
    }

    private static boolean anyAggregates(List<Expression> expressions) {
        for (Expression expression : expressions) {
            if (expression.has(AggregateCall.class) || expression.has(Aggregation.Grouping.class)) {
                return true;
            }
        }
        return false;
    }

    private ExpressionBinder binder(Scope scope) {
        return new ExpressionBinder(context, scope, input.over(items), select.windows());
    }

    private void addItem(Node node) {
        ExpressionBinder binder = binder(input.over(items));
        if (node instanceof Node.Star star) {
            items.addAll(binder.expand(star));
            return;
        }
        Expression value = binder.bind(node);
        List<String> aliases = node instanceof Node.Aliased aliased ? aliased.names() : List.of();
        if (value instanceof Generator generator) {
            RelationBinder.refuseTableOnly(
                    node instanceof Node.Aliased aliased ? aliased.operand() : node, "NOT_A_SCALAR_FUNCTION");
            List<Column> columns = RelationBinder.generatedColumns(generator, aliases);
            generators.add(generator);
            generated.add(columns);
            items.addAll(Scope.entries(List.of(), columns));
            return;
        }
        ExpressionBinder.refuseGenerators(value);
        if (aliases.size() > 1) {
            throw new VarveException(
                    "MULTI_ALIAS_WITHOUT_GENERATOR", "Only a generator such as explode takes several aliases.");
        }
        if (!items.isEmpty() && parts(value) > MOST_PARTS_OF_AN_ITEM) {
            throw new VarveException(
                    "FAILED_TO_PARSE_TOO_COMPLEX",
                    "With the aliases that it uses written out, `" + ColumnNames.of(node)
                            + "` has over 500,000 parts. Compute some of those aliases in a WITH query.");
        }
        items.add(new Scope.Entry(List.of(), ColumnNames.of(node), value));
    }

    private static long parts(Expression expression) {
        long parts = 1;
        for (int i = 0; i < expression.children().size() && parts <= MOST_PARTS_OF_AN_ITEM; i++) {
            parts += parts(expression.children().get(i));
        }
        return parts;
    }

    /** After SELECT its aliases come first, unless the expression makes sense only with the input's columns. */
    private Expression afterSelect(Node node, Scope aliases) {
        try {
            return binder(aliases).bind(node);
        } catch (VarveException withAliases) {
            if (withAliases.condition().equals("AMBIGUOUS_REFERENCE")) {
                throw withAliases;
            }
            try {
                return binder(input).bind(node);
            } catch (VarveException withoutAliases) {
                throw withAliases;
            }
        }
    }

    private Expression condition(@Nullable Node node, Scope aliases, String clause) {
        return node == null ? Constant.TRUE : binder(input).requireBoolean(afterSelect(node, aliases), clause);
    }

    private boolean isAll(List<Node> nodes) {
        return nodes.size() == 1
                && nodes.getFirst() instanceof Node.Reference reference
                && String.join(".", reference.parts()).equalsIgnoreCase("all")
                && input.under(items).find(reference.parts()) == null;
    }

    /** The selected expression that an integer literal stands for, or null for any other node. */
    private static @Nullable Expression atPosition(Node node, List<Expression> values, String clause) {
        if (!(node instanceof Node.Literal literal
                && literal.type() == INT
                && literal.value() instanceof Long position)) {
            return null;
        }
        if (position < 1 || position > values.size()) {
            throw new VarveException(
                    clause.replace(' ', '_') + "_POS_OUT_OF_RANGE",
                    clause + " " + position + " is not among the " + values.size() + " selected columns.");
        }
        return values.get(position.intValue() - 1);
    }

    private List<SortKey> order(List<Node.SortKey> keys, List<Expression> values) {
        if (isAll(Lists.map(keys, Node.SortKey::operand))) {
            return Lists.map(values, value -> sortKey(keys.getFirst(), value));
        }
        return Lists.map(keys, key -> {
            Expression selected = atPosition(key.operand(), values, "ORDER BY");
            return sortKey(key, selected != null ? selected : afterSelect(key.operand(), input.under(items)));
        });
    }

    static SortKey sortKey(Node.SortKey key, Expression value) {
        ExpressionBinder.refuseGenerators(value);
        if (!value.type().isOrderable()) {
            throw new VarveException("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE", TypeRules.notOrderable(value));
        }
        return new SortKey(value, key.descending(), key.nullsFirst());
    }

    private Aggregation grouping(Query.Grouping groupBy, List<Expression> values) {
        if (isAll(groupBy.keys())) {
            List<Expression> keys = new ArrayList<>(values);
            keys.removeIf(
                    value -> value.has(AggregateCall.class) || value.has(WindowCall.class) || readsGenerated(value));
            for (Expression value : keys.isEmpty() ? values : List.<Expression>of()) {
                if (!readsGenerated(value)
                        && !value.replace(part -> part instanceof AggregateCall ? Constant.NULL : null)
                                .columns()
                                .isEmpty()) {
                    throw new VarveException(
                            "UNRESOLVED_ALL_IN_GROUP_BY",
                            "GROUP BY ALL cannot tell the keys in " + value + ". Name them.");
                }
            }
            return new Aggregation(plan, keys, null, context.environment());
        }
        IdentityHashMap<Node, Expression> bound = new IdentityHashMap<>();
        for (Node key : groupBy.keys()) {
            Expression selected = atPosition(key, values, "GROUP BY");
            if (selected != null && selected.has(Planned.class) && !selected.has(Subquery.class)) {
                throw new VarveException(
                        "GROUP_BY_POS_AGGREGATE",
                        "GROUP BY names the position of " + selected + ", which is not a key.");
            }
            bound.put(
                    key, selected != null ? selected : binder(input.over(items)).scalar(key, "GROUP BY"));
        }
        Function<List<Node>, List<Expression>> resolve =
                nodes -> Lists.map(nodes, node -> requireNonNull(bound.get(node)));
        return new Aggregation(
                plan,
                resolve.apply(groupBy.keys()),
                groupBy.explicitSets() ? Lists.map(groupBy.sets(), resolve) : null,
                context.environment());
    }

    /** Adds an operator for each way of sorting that the windows use, inner windows first. */
    private void addWindows(List<Expression> expressions) {
        while (true) {
            Map<WindowCall, Column> calls = new LinkedHashMap<>();
            expressions.replaceAll(expression -> expression.replace(part -> {
                boolean ready = part instanceof WindowCall call
                        && call.children().stream().noneMatch(child -> child.has(WindowCall.class))
                        && (calls.isEmpty() || calls.keySet().iterator().next().sharesOrder(call));
                return ready
                        ? calls.computeIfAbsent((WindowCall) part, call -> new Column(call.name(), call.type()))
                        : null;
            }));
            if (calls.isEmpty()) {
                return;
            }
            plan = new Plan.Window(plan, List.copyOf(calls.values()), List.copyOf(calls.keySet()));
        }
    }

    private Bound finish(List<Expression> values, List<SortKey> order, long limit) {
        List<Column> columns =
                Bound.of(plan, Lists.map(items, Scope.Entry::name), values).columns();
        List<Column> output = new ArrayList<>(columns);
        List<Expression> definitions = new ArrayList<>(values);
        Map<Expression, Expression> selected = Lists.zip(values, columns);
        List<SortKey> keys = new ArrayList<>();
        for (SortKey key : order) {
            Expression value = selected.get(key.expression());
            if (value == null && select.distinct()) {
                value = key.expression().replace(selected::get);
                if (!Collections.disjoint(value.columns(), plan.output())) {
                    throw new VarveException(
                            "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                            "With DISTINCT, ORDER BY can use only what is selected, and " + key.expression()
                                    + " is not.");
                }
            } else if (value == null) {
                Column hidden =
                        new Column(key.expression().toString(), key.expression().type());
                output.add(hidden);
                definitions.add(key.expression());
                value = hidden;
            }
            keys.add(key.with(value));
        }
        plan = new Plan.Project(plan, output, definitions);
        if (select.distinct()) {
            plan = QueryBinder.distinct(plan, columns);
        }
        return new Bound(keys.isEmpty() ? plan : new Plan.Sort(plan, keys, limit), columns);
    }
}
