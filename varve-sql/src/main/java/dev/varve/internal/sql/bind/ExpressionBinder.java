package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Constructors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves and types expressions. Aggregates, windows and subqueries stay in the result for the caller to place. */
public final class ExpressionBinder {
    /** Functions that may be written without parentheses. */
    private static final Set<String> BARE_FUNCTIONS =
            Set.of("current_date", "current_timestamp", "current_user", "current_schema", "session_user");

    final Context context;
    final Environment environment;
    final Scope scope;

    /** The scope inside an aggregate's arguments, where the query's own aliases do not hide its input. */
    final Scope aggregateScope;

    final Map<String, Node.WindowSpecification> windows;

    public ExpressionBinder(Context context, Scope scope) {
        this(context, scope, scope, Map.of());
    }

    ExpressionBinder(
            Context context, Scope scope, Scope aggregateScope, Map<String, Node.WindowSpecification> windows) {
        this.context = context;
        environment = context.environment();
        this.scope = scope;
        this.aggregateScope = aggregateScope;
        this.windows = windows;
    }

    ExpressionBinder in(Scope other) {
        return new ExpressionBinder(context, other, aggregateScope, windows);
    }

    public Expression bind(Node node) {
        return switch (node) {
            case Node.Literal literal -> Constant.of(literal.value(), literal.type());
            case Node.Reference reference -> reference.position().around(() -> column(reference));
            case Node.Call call -> call.position().around(() -> new CallBinder(this, call).bind());
            case Node.Cast cast ->
                cast.position()
                        .around(() -> cast(bind(cast.operand()), cast.type().nullable(), cast.failOnError()));
            case Node.VariantAccess access -> path(bind(access.base()), access);
            case Node.Dereference member ->
                member.position().around(() -> Constructors.member(bind(member.base()), member.field(), environment));
            case Node.TypedLiteral literal -> typedLiteral(literal);
            case Node.Aliased aliased -> bind(aliased.operand());
            case Node.Parameter parameter -> parameter(parameter.index());
            case Node.Star star ->
                throw star.position()
                        .error("INVALID_USAGE_OF_STAR_OR_REGEX", "A * cannot stand here. Name the columns.");
            case Node.Lambda _, Node.NamedArgument _ ->
                throw new VarveException(
                        "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
                        "A lambda or named argument can only be given to a function that takes one.");
            case Node.Exists exists -> new SubqueryBinder(this).exists(exists);
            case Node.InSubquery in -> new SubqueryBinder(this).in(in, false);
            case Node.ScalarSubquery scalar -> new SubqueryBinder(this).scalar(scalar);
        };
    }

    /** A condition of WHERE, ON or the like, which holds no aggregate, window function or generator. */
    public Expression condition(Node node, String clause) {
        Expression condition = scalar(node, clause);
        return requireBoolean(condition, clause);
    }

    Expression requireBoolean(Expression condition, String clause) {
        if (condition.type() != BOOLEAN && condition.type() != VOID) {
            throw new VarveException(
                    clause.equals("ON") ? "JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE" : "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
                    "The condition of " + clause + ", " + condition + ", is "
                            + condition.type().sql() + ", not BOOLEAN."
                            + (condition.type() == VARIANT ? " Add ::BOOLEAN." : " Compare it with something."));
        }
        return environment.cast(condition, BOOLEAN);
    }

    /** An expression of one row alone. */
    public Expression scalar(Node node, String clause) {
        Expression expression = bind(node);
        refuseWindows(expression, clause);
        refuseAggregates(expression, clause);
        return expression;
    }

    static void refuseAggregates(Expression expression, String clause) {
        if (expression.has(Aggregation.Grouping.class)) {
            throw new VarveException(
                    "UNSUPPORTED_GROUPING_EXPRESSION", clause + " cannot hold grouping or grouping_id. Use HAVING.");
        }
        if (expression.has(AggregateCall.class)) {
            String condition = switch (clause) {
                case "WHERE" -> "INVALID_WHERE_CONDITION";
                case "GROUP BY" -> "GROUP_BY_AGGREGATE";
                default -> "UNSUPPORTED_EXPR_FOR_OPERATOR";
            };
            throw new VarveException(condition, clause + " cannot hold an aggregate. Use HAVING, or a subquery.");
        }
    }

    static void refuseWindows(Expression expression, String clause) {
        if (expression.has(WindowCall.class)) {
            throw new VarveException(
                    "WINDOW_FUNCTION_NOT_ALLOWED_IN_CLAUSE",
                    clause + " cannot hold a window function. Use QUALIFY, or select it in a subquery.");
        }
        refuseGenerators(expression);
    }

    static void refuseGenerators(Expression expression) {
        if (expression.has(Generator.class)) {
            throw new VarveException(
                    "UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS",
                    "A function such as explode must stand alone in SELECT, or in FROM after LATERAL.");
        }
    }

    /** The value of an expression that reads no row; null if it reads one. */
    public @Nullable Constant constant(Node node) {
        Expression expression = bind(node);
        return Constant.isClosed(expression) && expression.isDeterministic() ? Constant.evaluate(expression) : null;
    }

    /** The names and values that a star lists. */
    @SuppressWarnings("ReferenceEquality") // Two entries may have equal values.
    List<Scope.Entry> expand(Node.Star star) {
        Node owner = star.owner();
        List<String> qualifier = owner instanceof Node.Reference reference ? reference.parts() : List.of();
        List<Scope.Entry> entries = owner == null || !qualifier.isEmpty() ? scope.star(qualifier) : new ArrayList<>();
        if (owner != null && entries.isEmpty()) {
            Expression struct = qualifier.isEmpty() || scope.find(qualifier) != null ? bind(owner) : Constant.NULL;
            if (!(struct.type() instanceof StructType type)) {
                throw star.position()
                        .error("CANNOT_RESOLVE_STAR_EXPAND", "Only a table or a struct can stand before .*.");
            }
            for (Field field : type.fields()) {
                entries.add(new Scope.Entry(List.of(), field.name(), new GetField(struct, entries.size())));
            }
        }
        for (Name name : star.except()) {
            Scope listed = new Scope(List.copyOf(entries), null);
            Scope.Match match = listed.find(name.parts());
            if (match == null) {
                throw name.position().locate(listed.unresolved(name.parts()));
            }
            List<String> fields =
                    name.parts().subList(match.length(), name.parts().size());
            entries.removeIf(entry -> entry.value() == match.value() && fields.isEmpty());
            entries.replaceAll(entry -> entry.value() == match.value()
                    ? new Scope.Entry(
                            entry.qualifier(),
                            entry.name(),
                            Constructors.withField(entry.value(), fields, null, environment))
                    : entry);
        }
        return entries;
    }

    private Expression column(Node.Reference reference) {
        List<String> parts = reference.parts();
        Scope.Match match = scope.find(parts);
        if (match == null) {
            String name = String.join(".", parts).toLowerCase(Locale.ROOT);
            if (BARE_FUNCTIONS.contains(name)) {
                return environment.call(name);
            }
            throw scope.unresolved(parts);
        }
        Expression value = match.value();
        for (String field : parts.subList(match.length(), parts.size())) {
            value = Constructors.member(value, field, environment);
        }
        return value;
    }

    private Expression cast(Expression operand, DataType type, boolean failOnError) {
        if (!CastRules.canCast(operand.type(), type)) {
            throw new VarveException(
                    "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
                    operand.type().sql() + " cannot be cast to " + type.sql() + "."
                            + (type == VARIANT && operand.type().isNested() ? " Use to_variant_object." : ""));
        }
        Expression cast = Cast.of(operand, type, new CastOptions(failOnError, environment.zone()));
        return cast instanceof Constant constant ? constant.computed() : cast;
    }

    private Expression path(Expression base, Node.VariantAccess access) {
        if (base.type() != VARIANT) {
            throw access.position()
                    .error(
                            "COLUMN_IS_NOT_VARIANT_TYPE",
                            "A colon path needs a VARIANT, but " + base + " is "
                                    + base.type().sql() + "."
                                    + (base.type() == STRING ? " Use parse_json first." : ""));
        }
        return Extract.of(base, access.path(), VARIANT, environment.castOptions());
    }

    private Expression typedLiteral(Node.TypedLiteral literal) {
        CastOptions lenient = environment.castOptions().lenient();
        Constant value = Constant.evaluate(Cast.of(Constant.of(literal.text(), STRING), literal.type(), lenient));
        if (value.isNull()) {
            throw literal.position()
                    .error(
                            "INVALID_TYPED_LITERAL",
                            "'" + literal.text() + "' is not a valid "
                                    + literal.type().sql() + ".");
        }
        return value;
    }

    private Expression parameter(int index) {
        if (index >= context.parameters().size()) {
            throw new VarveException(
                    "UNBOUND_SQL_PARAMETER",
                    "Parameter " + (index + 1) + " has no value. Use a prepared statement, and set it.");
        }
        return context.parameters().get(index);
    }
}
