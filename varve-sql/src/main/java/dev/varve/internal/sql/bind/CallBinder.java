package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Lambda;
import dev.varve.internal.sql.expression.Planned;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowFunction;
import dev.varve.internal.sql.function.Definition;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.function.window.FramedAggregate;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Subquery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Resolves one function call, and gives its definition the parts that only a query can write. */
final class CallBinder implements Invocation.Written {
    private final ExpressionBinder binder;
    private final Node.Call call;
    private final Node.Modifiers modifiers;
    private final List<Expression> arguments = new ArrayList<>();
    private final List<@Nullable String> names = new ArrayList<>();
    private final Map<Integer, Node.Lambda> lambdas = new HashMap<>();
    private ExpressionBinder argumentBinder;
    /** The clauses of the call that its function has not yet taken into account. */
    private final Set<String> unused = new TreeSet<>();

    CallBinder(ExpressionBinder binder, Node.Call call) {
        this.binder = binder;
        this.call = call;
        modifiers = call.modifiers();
        argumentBinder = binder;
        expect("OVER", modifiers.window() != null);
        expect("DISTINCT", modifiers.distinct());
        expect("FILTER", modifiers.filter() != null);
        expect("IGNORE NULLS", modifiers.ignoreNulls());
        expect("WITHIN GROUP", !modifiers.withinGroup().isEmpty());
    }

    private void expect(String clause, boolean isWritten) {
        if (isWritten) {
            unused.add(clause);
        }
    }

    Expression bind() {
        if (call.name().equals("grouping") || call.name().equals("grouping_id")) {
            return new Aggregation.Grouping(call.name().equals("grouping"), Lists.map(call.arguments(), binder::bind));
        }
        Node negated = SubqueryBinder.negatedBy(call);
        if (negated != null) {
            return new SubqueryBinder(binder).not(negated);
        }
        if (call.name().equals("count") && call.arguments().isEmpty()) {
            throw new VarveException("WRONG_NUM_ARGS.WITH_SUGGESTION", "count needs an argument. Write count(*).");
        }
        Definition definition = Invocation.definition(call.name());
        if (definition.isAggregate() && modifiers.window() == null) {
            argumentBinder = binder.in(binder.aggregateScope);
        }
        inOrder(definition).forEach(this::addArgument);
        arguments.forEach(ExpressionBinder::refuseGenerators);
        Invocation invocation = new Invocation(call.name(), arguments, binder.environment, this);
        Expression bound = invocation.resolve();
        if (!lambdas.isEmpty()) {
            binder.bind(lambdas.values().iterator().next());
        }
        if (!unused.isEmpty()) {
            throw new VarveException(
                    unused.contains("OVER")
                            ? "UNSUPPORTED_EXPR_FOR_WINDOW"
                            : "INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX",
                    "`" + call.name() + "` takes no " + String.join(" or ", unused) + ".");
        }

        return bound;
    }

    /** The arguments with the named ones in their places. */
    private List<Node> inOrder(Definition definition) {
        Map<Integer, Node> placed = new TreeMap<>();
        for (Node argument : call.arguments()) {
            int position = placed.size();
            if (argument instanceof Node.NamedArgument named) {
                List<String> parameters = Lists.map(definition.parameters(), CallBinder::simplified);
                position = parameters.indexOf(simplified(named.name()));
                if (position < 0 || placed.containsKey(position)) {
                    throw new VarveException(
                            position < 0 ? "UNRECOGNIZED_PARAMETER_NAME" : "DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT",
                            "`" + named.name() + "` is not a free parameter of " + definition.usage() + ".");
                }
            }
            placed.put(position, argument instanceof Node.NamedArgument named ? named.value() : argument);
        }
        if (!placed.isEmpty() && !placed.containsKey(placed.size() - 1)) {
            throw new VarveException(
                    "REQUIRED_PARAMETER_NOT_FOUND", "An argument of " + definition.usage() + " is missing.");
        }
        return List.copyOf(placed.values());
    }

    private static String simplified(String parameter) {
        return parameter.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private void addArgument(Node node) {
        if (node instanceof Node.Star star && Character.isLetter(call.name().charAt(0))) {
            boolean countsRows = call.name().equals("count") && star.owner() == null && !modifiers.distinct();
            for (Scope.Entry entry : countsRows ? List.<Scope.Entry>of() : argumentBinder.expand(star)) {
                arguments.add(entry.value());
                names.add(entry.name());
            }
            return;
        }
        if (node instanceof Node.Lambda lambda) {
            lambdas.put(arguments.size(), lambda);
            arguments.add(Constant.NULL);
        } else {
            arguments.add(
                    arguments.isEmpty() && isUnit(node)
                            ? Constant.of(ColumnNames.of(node), STRING)
                            : argumentBinder.bind(node));
        }
        names.add(ColumnNames.given(node));
    }

    /** The bare word in {@code timestampdiff(HOUR, a, b)} and its kin. */
    private boolean isUnit(Node node) {
        return node instanceof Node.Reference
                && call.arguments().size() == 3
                && List.of("timestampadd", "timestampdiff", "dateadd", "date_add", "datediff", "date_diff", "timediff")
                        .contains(call.name());
    }

    @Override
    public @Nullable String nameOf(int index) {
        return names.get(index);
    }

    @Override
    public int lambdaArity(int index) {
        Node.Lambda lambda = lambdas.get(index);
        return lambda == null ? 0 : lambda.parameters().size();
    }

    @Override
    public Lambda lambda(int index, List<DataType> parameterTypes) {
        Node.Lambda lambda = requireNonNull(lambdas.remove(index));
        List<Column> parameters = new ArrayList<>();
        for (DataType type : parameterTypes) {
            int position = parameters.size();
            parameters.add(new Column(
                    position < lambda.parameters().size() ? lambda.parameters().get(position) : "_", type));
        }
        List<Scope.Entry> named = Scope.entries(
                List.of(), parameters.subList(0, lambda.parameters().size()));
        Expression body = binder.in(argumentBinder.scope.under(named)).bind(lambda.body());
        if (body.has(Subquery.class)) {
            throw new VarveException(
                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION",
                    "A lambda cannot hold a subquery. Select its value first.");
        }
        if (body.any(part -> part instanceof Planned && !Collections.disjoint(part.columns(), parameters))) {
            throw new VarveException(
                    "MISSING_ATTRIBUTES.RESOLVED_ATTRIBUTE_MISSING_FROM_INPUT",
                    "An aggregate or window function cannot read a lambda's parameter. Explode the array first.");
        }
        return new Lambda(parameters, body);
    }

    @Override
    public boolean respectsNulls() {
        return !ignoresNulls() && modifiers.respectNulls();
    }

    @Override
    public boolean ignoresNulls() {
        unused.remove("IGNORE NULLS");
        return modifiers.ignoreNulls();
    }

    @Override
    public boolean isDistinct() {
        return modifiers.distinct();
    }

    @Override
    public boolean hasWindow() {
        return modifiers.window() != null;
    }

    @Override
    public List<SortKey> withinGroup() {
        unused.remove("WITHIN GROUP");
        return Lists.map(modifiers.withinGroup(), key -> SelectBinder.sortKey(key, argumentBinder.bind(key.operand())));
    }

    @Override
    public Expression aggregate(AggregateCall plain) {
        unused.remove("DISTINCT");
        unused.remove("FILTER");
        Node written = modifiers.filter();
        Expression filter =
                written == null ? Constant.TRUE : argumentBinder.requireBoolean(argumentBinder.bind(written), "FILTER");
        AggregateCall aggregate = new AggregateCall(
                plain.function(), plain.arguments(), plain.distinct() || modifiers.distinct(), filter);
        if (modifiers.window() != null) {
            if (aggregate.distinct()) {
                throw new VarveException(
                        "DISTINCT_WINDOW_FUNCTION_UNSUPPORTED",
                        "A window cannot be DISTINCT. Use size(collect_set(...) OVER ...).");
            }
            return window(new FramedAggregate(plain.function()), plain.type(), aggregate.children(), true);
        }
        for (Expression operand : aggregate.children()) {
            if (operand.has(AggregateCall.class)) {
                throw new VarveException(
                        "NESTED_AGGREGATE_FUNCTION",
                        "One aggregate cannot hold another. Compute the inner one in a subquery.");
            }
            ExpressionBinder.refuseWindows(operand, "An aggregate");
            if (aggregate.distinct() && !operand.type().isOrderable()) {
                throw new VarveException("GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", TypeRules.notOrderable(operand));
            }
        }
        return aggregate;
    }

    @Override
    public Expression window(WindowFunction function, DataType type, List<Expression> operands, boolean usesFrame) {
        unused.remove("OVER");
        Node.WindowSpecification window = modifiers.window();
        if (window == null) {
            throw new VarveException("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", "`" + call.name() + "` needs OVER (...).");
        }
        return new WindowBinder(binder, window).bind(call.name(), function, type, operands, usesFrame);
    }
}
