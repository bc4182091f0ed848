package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Position;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.bind.Scope.Entry;
import dev.varve.internal.sql.bind.Scope.Visibility;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.function.Functions;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Resolves a FROM clause. */
public final class RelationBinder {
    private final Context context;
    private final Scope outer;

    /** A resolved relation and the names that it gives its columns. */
    public record Table(Plan plan, List<Entry> entries) {
        static Table of(Bound bound, List<String> qualifier) {
            return new Table(bound.plan(), Scope.entries(qualifier, bound.columns()));
        }

        public static Table of(Source source, List<String> qualifier) {
            Plan scan = Plan.Scan.of(source);
            List<Entry> entries = new ArrayList<>();
            for (Column column : scan.output()) {
                boolean visible = entries.size() < source.visibleColumns();
                entries.add(new Entry(
                        qualifier, column.name(), column, visible ? Visibility.ALWAYS : Visibility.NOT_IN_STAR));
            }
            return new Table(scan, entries);
        }
    }

    public RelationBinder(Context context, Scope outer) {
        this.context = context;
        this.outer = outer;
    }

    public Table bind(Relation relation) {
        return switch (relation) {
            case Relation.Table table -> table.name().position().around(() -> named(table));
            case Relation.Subquery subquery ->
                Table.of(new QueryBinder(context, outer).bind(subquery.query()), List.of());
            case Relation.Aliased aliased -> aliased(bind(aliased.relation()), aliased);
            case Relation.Join join ->
                join.position().around(() -> new JoinBinder(context, outer, bind(join.left())).bind(join));
            case Relation.Values values -> values.position().around(() -> values(values));
            case Relation.TableFunction function -> function.call().position().around(() -> function(function.call()));
            case Relation.LateralView view -> {
                refuseTableOnly(view.call(), "ROUTINE_NOT_FOUND");
                Table input = bind(view.input());
                Table generated = generate(input, view.call(), view.outer(), view.columns());
                yield new Table(generated.plan, Lists.concat(input.entries, qualified(generated.entries, view.name())));
            }
            case Relation.Pivot pivot -> new PivotBinder(context, outer, bind(pivot.input())).pivot(pivot);
            case Relation.Unpivot unpivot -> new PivotBinder(context, outer, bind(unpivot.input())).unpivot(unpivot);
        };
    }

    private Table named(Relation.Table table) {
        Name name = table.name();
        Supplier<Bound> query =
                name.parts().size() == 1 ? context.named().get(name.last().toLowerCase(Locale.ROOT)) : null;
        if (query != null) {
            return Table.of(query.get(), name.parts());
        }
        Namespace.Entry entry = context.resolve(name, asOf(table.asOf()));
        if (entry instanceof Namespace.View view) {
            Bound bound = new QueryBinder(context.inside(view), Scope.EMPTY).bind(view.query());
            return Table.of(bound.renamed(view.columns()), view.qualifier());
        }
        return Table.of(((Namespace.Table) entry).source(), entry.qualifier());
    }

    private Namespace.@Nullable AsOf asOf(Relation.@Nullable TimeTravel travel) {
        if (travel == null) {
            return null;
        }
        DataType type = travel.byVersion() ? BIGINT : TIMESTAMP;
        Constant point = new ExpressionBinder(context, Scope.EMPTY)
                .constant(new Node.Cast(travel.point(), type, false, Position.NONE));
        if (point == null || !(point.value() instanceof Long value)) {
            throw new VarveException(
                    "INVALID_TIME_TRAVEL_TIMESTAMP_EXPR.INPUT",
                    "AS OF needs a constant " + (travel.byVersion() ? "version number." : "timestamp."));
        }
        return new Namespace.AsOf(travel.byVersion(), value);
    }

    static Table aliased(Table table, Relation.Aliased alias) {
        List<Entry> entries = new ArrayList<>(table.entries);
        entries.removeIf(entry -> entry.visibility() == Visibility.QUALIFIED);
        if (!alias.columns().isEmpty()) {
            entries.removeIf(entry -> entry.visibility() != Visibility.ALWAYS);
            String condition = alias.relation() instanceof Relation.TableFunction
                    ? "NUM_TABLE_VALUE_ALIASES_MISMATCH"
                    : alias.relation() instanceof Relation.Values
                            ? "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH"
                            : Scope.WRONG_ALIAS_COUNT;
            List<String> names =
                    alias.position().around(() -> Scope.checkedAliases(alias.columns(), entries.size(), condition));
            for (int i = 0; i < names.size(); i++) {
                entries.set(i, new Entry(List.of(), names.get(i), entries.get(i).value()));
            }
        }
        return new Table(table.plan, qualified(entries, alias.name()));
    }

    private static List<Entry> qualified(List<Entry> entries, String name) {
        return Lists.map(entries, entry -> new Entry(List.of(name), entry.name(), entry.value(), entry.visibility()));
    }

    private Table values(Relation.Values values) {
        ExpressionBinder binder = new ExpressionBinder(context, outer);
        List<List<Expression>> rows =
                Lists.map(values.rows(), row -> Lists.map(row, node -> binder.scalar(node, "VALUES")));
        List<Column> columns = new ArrayList<>();
        for (Node first : values.rows().getFirst()) {
            String name =
                    first instanceof Node.Aliased aliased ? aliased.names().getFirst() : "col" + (columns.size() + 1);
            columns.add(new Column(name, columnType(rows, columns.size())));
        }
        for (List<Expression> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                row.set(i, context.environment().cast(row.get(i), columns.get(i).type()));
            }
        }
        return new Table(new Plan.Expand(new Plan.OneRow(), columns, rows), Scope.entries(List.of(), columns));
    }

    /** Unlike elsewhere, a string does not adapt to the other rows' type. */
    private static DataType columnType(List<List<Expression>> rows, int column) {
        DataType type = VOID;
        for (List<Expression> row : rows) {
            if (row.size() != rows.getFirst().size()) {
                throw new VarveException(
                        "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH", "The rows of VALUES differ in length.");
            }
            DataType next = row.get(column).type();
            DataType common = TypeRules.common(type, next);
            if (common == null || (common != STRING && (type == STRING || next == STRING))) {
                throw new VarveException(
                        "INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE",
                        "Column " + (column + 1) + " of VALUES has both " + type.sql() + " and " + next.sql()
                                + ". Cast them to one type.");
            }
            type = common;
        }
        return type;
    }

    private Table function(Node.Call call) {
        if (!context.namespace().hasTableFunction(call.name())) {
            return generate(new Table(new Plan.OneRow(), List.of()), call, false, List.of());
        }
        List<Constant> positional = new ArrayList<>();
        Map<String, Constant> named = new LinkedHashMap<>();
        for (Node argument : call.arguments()) {
            Constant value = new ExpressionBinder(context, outer)
                    .constant(argument instanceof Node.NamedArgument option ? option.value() : argument);
            if (value == null) {
                throw new VarveException(
                        "NON_FOLDABLE_ARGUMENT", "The arguments of " + call.name() + " must be constants.");
            }
            if (argument instanceof Node.NamedArgument option) {
                named.put(option.name(), value);
            } else {
                positional.add(value);
            }
        }
        return Table.of(context.namespace().tableFunction(call.name(), positional, named), List.of());
    }

    /** The input's rows with a generator's; the entries are the generator's alone. */
    Table generate(Table input, Node.Call call, boolean keepEmpty, List<String> aliases) {
        if (Functions.find(call.name()) == null
                || !(new ExpressionBinder(context, outer.under(input.entries)).bind(call)
                        instanceof Generator generator)) {
            throw call.position()
                    .error(
                            "UNRESOLVABLE_TABLE_VALUED_FUNCTION",
                            "`" + call.name()
                                    + "` gives no rows. Functions that do include variant_explode, explode, range and read_json.");
        }
        ExpressionBinder.refuseWindows(generator.array(), "A function in FROM");
        ExpressionBinder.refuseAggregates(generator.array(), "A function in FROM");
        List<Column> columns = generatedColumns(generator, aliases);
        return new Table(
                new Plan.Generate(input.plan, columns, keepEmpty ? generator.asOuter() : generator),
                Scope.entries(List.of(), columns));
    }

    /** In Spark, variant_explode is a table function alone. */
    static void refuseTableOnly(Node node, String condition) {
        if (node instanceof Node.Call call && call.name().startsWith("variant_explode")) {
            throw call.position()
                    .error(condition, call.name() + " gives a table. Write FROM t, LATERAL " + call.name() + "(...).");
        }
    }

    static List<Column> generatedColumns(Generator generator, List<String> aliases) {
        StructType row = generator.type();
        if (!aliases.isEmpty() && aliases.size() != row.size()) {
            throw new VarveException(
                    "UDTF_ALIAS_NUMBER_MISMATCH",
                    "The generator gives the columns " + row.names() + ", but has the aliases " + aliases + ".");
        }
        List<Column> columns = new ArrayList<>();
        for (Field field : row.fields()) {
            columns.add(new Column(aliases.isEmpty() ? field.name() : aliases.get(columns.size()), field.type()));
        }
        return columns;
    }
}
