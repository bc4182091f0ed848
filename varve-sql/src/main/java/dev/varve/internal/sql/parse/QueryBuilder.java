package dev.varve.internal.sql.parse;

import static dev.varve.internal.sql.parse.Syntax.position;
import static dev.varve.internal.sql.parse.Syntax.word;

import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Node.Modifiers;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds queries and their FROM clauses from the parse tree. */
final class QueryBuilder {
    private static final int MAX_GROUPING_SETS = 4096;

    final ExpressionBuilder expressions = new ExpressionBuilder(this);

    Query query(SqlParser.QueryContext context) {
        Query body = term(context.queryTerm(), context.windows());
        SqlParser.SortKeysContext keys = context.order != null ? context.order : context.sort;
        if (keys != null || context.limit != null || context.offset != null) {
            body = new Query.Ordered(
                    body,
                    expressions.sortKeys(keys),
                    expressions.optional(context.limit),
                    expressions.optional(context.offset));
        }
        return with(context.with(), body);
    }

    Query with(SqlParser.@Nullable WithContext context, Query body) {
        if (context == null) {
            return body;
        }
        List<Query.Named> queries = new ArrayList<>();
        for (SqlParser.NamedQueryContext named : context.namedQuery()) {
            queries.add(new Query.Named(word(named.identifier()), Syntax.names(named.names()), query(named.query())));
        }
        return new Query.With(context.RECURSIVE() != null, queries, body);
    }

    private Query term(SqlParser.QueryTermContext context, SqlParser.@Nullable WindowsContext trailingWindows) {
        return switch (context) {
            case SqlParser.SelectContext select ->
                select(select, select.windows() != null ? select.windows() : trailingWindows);
            case SqlParser.SetOperationContext operation -> {
                String operator = operation.MINUS() != null ? "EXCEPT" : operation.operator.getText();
                yield new Query.SetOperation(
                        Query.SetOperation.Operator.valueOf(operator.toUpperCase(Locale.ROOT)),
                        operation.quantifier() != null && operation.quantifier().ALL() != null,
                        term(operation.left, null),
                        term(operation.right, null),
                        position(operation.operator));
            }
            case SqlParser.ValuesQueryContext values ->
                Query.Select.all(aliased(values(values.values()), values.tableAlias()));
            case SqlParser.TableQueryContext table ->
                Query.Select.all(new Relation.Table(Syntax.name(table.name()), null));
            default -> query(((SqlParser.NestedQueryContext) context).query());
        };
    }

    private Query select(SqlParser.SelectContext context, SqlParser.@Nullable WindowsContext declared) {
        Map<String, Node.WindowSpecification> windows = new HashMap<>();
        for (int i = 0; declared != null && i < declared.window().size(); i++) {
            windows.put(word(declared.identifier(i)).toLowerCase(Locale.ROOT), expressions.window(declared.window(i)));
        }
        Relation from = null;
        if (context.from() != null) {
            for (SqlParser.RelationContext next : context.from().relation()) {
                from = relation(from, next);
            }
        }
        return new Query.Select(
                context.quantifier() != null && context.quantifier().DISTINCT() != null,
                expressions.all(context.selectItem()),
                from,
                expressions.optional(context.where),
                context.groupBy() == null ? null : grouping(context.groupBy()),
                expressions.optional(context.having),
                windows,
                expressions.optional(context.qualify));
    }

    private Query.Grouping grouping(SqlParser.GroupByContext context) {
        List<Node> keys = new ArrayList<>();
        List<List<Node>> sets = List.of(List.of());
        boolean explicit = context.WITH() != null || context.groupingSets() != null;
        for (SqlParser.GroupItemContext item : context.groupItem()) {
            explicit |= item.expression() == null;
            sets = product(sets, sets(item, false, keys), context);
        }
        if (context.groupingSets() != null) {
            sets = sets(context.groupingSets(), keys);
        } else if (context.WITH() != null) {
            sets = subsets(keys.stream().map(List::of).toList(), context.CUBE() != null, context);
        }
        return new Query.Grouping(keys, sets, explicit);
    }

    /** The sets that an item stands for. Adds the expressions that it names to {@code keys}. */
    private List<List<Node>> sets(SqlParser.GroupItemContext item, boolean tuplesAreSets, List<Node> keys) {
        if (item.groupingSets() != null) {
            return sets(item.groupingSets(), keys);
        }
        if (item.expression() != null) {
            Node key = expressions.visit(item.expression());
            List<Node> set = tuplesAreSets ? tuple(key) : List.of(key);
            keys.addAll(set);
            return List.of(set);
        }
        List<List<Node>> parts = expressions.all(item.groupSet()).stream()
                .map(QueryBuilder::tuple)
                .toList();
        parts.forEach(keys::addAll);
        return subsets(parts, item.CUBE() != null, item);
    }

    private List<List<Node>> sets(SqlParser.GroupingSetsContext context, List<Node> keys) {
        List<List<Node>> sets = new ArrayList<>();
        for (SqlParser.GroupItemOrEmptyContext item : context.groupItemOrEmpty()) {
            sets.addAll(item.groupItem() == null ? List.of(List.of()) : sets(item.groupItem(), true, keys));
        }
        return sets;
    }

    /** Every subset of the parts for CUBE, every prefix for ROLLUP. */
    private static List<List<Node>> subsets(List<List<Node>> parts, boolean cube, ParserRuleContext at) {
        List<List<Node>> sets = new ArrayList<>(List.of(List.of()));
        for (List<Node> part : parts) {
            if (cube) {
                sets = product(sets, List.of(part, List.of()), at);
            } else {
                sets.addAll(0, product(sets.subList(0, 1), List.of(part), at));
            }
        }
        return sets;
    }

    private static List<List<Node>> product(List<List<Node>> left, List<List<Node>> right, ParserRuleContext at) {
        if ((long) left.size() * right.size() > MAX_GROUPING_SETS) {
            throw position(at)
                    .error("GROUPING_SIZE_LIMIT_EXCEEDED", "GROUP BY has more than " + MAX_GROUPING_SETS + " sets.");
        }
        List<List<Node>> sets = new ArrayList<>();
        for (List<Node> first : left) {
            for (List<Node> second : right) {
                List<Node> both = new ArrayList<>(first);
                both.addAll(second);
                sets.add(both);
            }
        }
        return sets;
    }

    private static List<Node> tuple(Node node) {
        return node instanceof Node.Call call && call.name().equals("struct") ? call.arguments() : List.of(node);
    }

    /** A comma binds as tightly as JOIN does, as in Spark, so a later ON sees every table before it. */
    Relation relation(@Nullable Relation before, SqlParser.RelationContext context) {
        Relation relation = primary(context.relationPrimary());
        if (before != null) {
            relation = new Relation.Join(Relation.Join.Kind.INNER, before, relation, null, null, position(context));
        }
        for (SqlParser.RelationStepContext step : context.relationStep()) {
            relation = step(relation, step);
        }
        return relation;
    }

    private Relation step(Relation input, SqlParser.RelationStepContext step) {
        return switch (step) {
            case SqlParser.JoinContext join ->
                new Relation.Join(
                        kind(join.joinKind()),
                        input,
                        primary(join.relationPrimary()),
                        expressions.optional(join.expression()),
                        join.NATURAL() != null || join.USING() != null ? Syntax.names(join.names()) : null,
                        position(join));
            case SqlParser.LateralViewContext view -> {
                List<String> names = Syntax.words(view.bareName());
                yield new Relation.LateralView(
                        input,
                        expressions.call(view.word(), view.arguments(), Modifiers.NONE),
                        view.OUTER() != null,
                        view.table == null ? "" : names.removeFirst(),
                        names);
            }
            case SqlParser.PivotContext pivot ->
                aliased(
                        new Relation.Pivot(
                                input,
                                expressions.all(pivot.selectItem()),
                                pivot.word() == null ? Syntax.names(pivot.names()) : List.of(word(pivot.word())),
                                expressions.all(pivot.pivotValues().selectItem()),
                                position(pivot)),
                        pivot.tableAlias());
            default -> {
                SqlParser.UnpivotContext unpivot = (SqlParser.UnpivotContext) step;
                yield aliased(
                        new Relation.Unpivot(
                                input,
                                word(unpivot.word(0)),
                                word(unpivot.word(1)),
                                expressions.all(unpivot.pivotValues().selectItem()),
                                unpivot.INCLUDE() != null),
                        unpivot.tableAlias());
            }
        };
    }

    private static Relation.Join.Kind kind(SqlParser.JoinKindContext context) {
        if (context.SEMI() != null || context.ANTI() != null) {
            return context.SEMI() != null ? Relation.Join.Kind.SEMI : Relation.Join.Kind.ANTI;
        }
        return context.getChildCount() == 0 || context.CROSS() != null
                ? Relation.Join.Kind.INNER
                : Relation.Join.Kind.valueOf(context.getStart().getText().toUpperCase(Locale.ROOT));
    }

    Relation primary(SqlParser.RelationPrimaryContext context) {
        Relation relation = switch (context) {
            case SqlParser.TableRelationContext table ->
                new Relation.Table(Syntax.name(table.name()), timeTravel(table.asOf()));
            case SqlParser.FunctionRelationContext function ->
                new Relation.TableFunction(
                        expressions.call(function.identifier(), function.arguments(), Modifiers.NONE),
                        function.LATERAL() != null);
            case SqlParser.QueryRelationContext subquery ->
                new Relation.Subquery(query(subquery.query()), subquery.LATERAL() != null);
            case SqlParser.ValuesRelationContext values -> values(values.values());
            default -> relation(null, ((SqlParser.NestedRelationContext) context).relation());
        };
        return aliased(relation, context.getRuleContext(SqlParser.TableAliasContext.class, 0));
    }

    Relation.@Nullable TimeTravel timeTravel(SqlParser.@Nullable AsOfContext asOf) {
        return asOf == null ? null : new Relation.TimeTravel(asOf.VERSION() != null, expressions.visit(asOf.value()));
    }

    private Relation values(SqlParser.ValuesContext context) {
        List<List<Node>> rows = new ArrayList<>();
        for (Node row : expressions.all(context.expression())) {
            rows.add(tuple(row));
        }
        return new Relation.Values(rows, position(context));
    }

    static Relation aliased(Relation relation, SqlParser.@Nullable TableAliasContext alias) {
        return alias == null
                ? relation
                : new Relation.Aliased(
                        relation,
                        word(alias.identifier() != null ? alias.identifier() : alias.bareName()),
                        Syntax.names(alias.names()),
                        position(alias));
    }
}
