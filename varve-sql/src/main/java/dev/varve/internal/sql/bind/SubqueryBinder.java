package dev.varve.internal.sql.bind;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.optimize.Sharing;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Resolves scalar subqueries, EXISTS and IN. */
final class SubqueryBinder {
    private final ExpressionBinder outer;
    private final Environment environment;

    SubqueryBinder(ExpressionBinder outer) {
        this.outer = outer;
        environment = outer.environment;
    }

    Expression exists(Node.Exists exists) {
        return Subquery.of(query(exists.query()).plan(), null);
    }

    Expression scalar(Node.ScalarSubquery scalar) {
        Bound inner = query(scalar.query());
        if (inner.columns().size() != 1) {
            throw scalar.position()
                    .error(
                            "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
                            "A subquery used as a value must select one column, not "
                                    + inner.columns().size() + ".");
        }
        return Subquery.of(inner.plan(), inner.columns().getFirst());
    }

    private Bound query(Query query) {
        return new QueryBinder(outer.context, outer.scope).bind(query);
    }

    /** The condition with an IN subquery that a call negates, by NOT or by a comparison with a literal; or null. */
    static @Nullable Node negatedBy(Node.Call call) {
        List<Node> operands = call.arguments();
        Node operand = call.name().equals("not") && operands.size() == 1 ? operands.get(0) : null;
        if (operands.size() == 2 && (call.name().equals("=") || call.name().equals("<>"))) {
            Boolean negating = call.name().equals("<>");
            for (int side = 0; side < 2; side++) {
                if (operands.get(side) instanceof Node.Literal literal && negating.equals(literal.value())) {
                    operand = operands.get(1 - side);
                }
            }
        }
        return operand != null && testsMembership(operand) ? operand : null;
    }

    private static boolean testsMembership(Node node) {
        return node instanceof Node.InSubquery
                || (node instanceof Node.Call call
                        && List.of("and", "or", "not").contains(call.name())
                        && call.arguments().stream().anyMatch(SubqueryBinder::testsMembership));
    }

    /** Moves a negation down to each IN, which must know of it to treat NULLs rightly. */
    Expression not(Node condition) {
        if (condition instanceof Node.InSubquery in) {
            return in(in, true);
        }
        if (!(condition instanceof Node.Call call) || !testsMembership(call)) {
            return environment.call("not", outer.bind(condition));
        }
        return call.name().equals("not")
                ? outer.bind(call.arguments().get(0))
                : environment.call(call.name().equals("or") ? "and" : "or", Lists.map(call.arguments(), this::not));
    }

    /** As in Spark, neither is ever NULL: IN needs a row that matches, and NOT IN that every row is known not to. */
    Expression in(Node.InSubquery in, boolean negated) {
        return in.position().around(() -> in(outer.bind(in.operand()), query(in.query()), negated));
    }

    private Expression in(Expression operand, Bound query, boolean negated) {
        // NOT IN reads its query three times.
        Bound inner = negated ? new Bound(Sharing.repeatable(query.plan()), query.columns()) : query;
        List<Expression> values = List.of(operand);
        if (inner.columns().size() > 1 && operand.type() instanceof StructType struct) {
            values = Call.is(operand, "struct")
                    ? operand.children()
                    : IntStream.range(0, struct.size())
                            .<Expression>mapToObj(i -> new GetField(operand, i))
                            .toList();
        }
        if (values.size() != inner.columns().size()) {
            throw new VarveException(
                    "DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH",
                    "IN has " + values.size() + " values on its left but "
                            + inner.columns().size() + " columns on its right.");
        }
        // Stand-ins keep an aggregate on the left out of the inner plan.
        List<Column> standIns = Lists.map(values, Column::holding);
        List<Expression> tests = new ArrayList<>();
        for (Column standIn : standIns) {
            tests.add(environment.call("=", standIn, inner.columns().get(tests.size())));
        }
        Expression equal = Logic.all(tests);
        Expression test = exists(inner, equal);
        if (negated) {
            List<Expression> hindrances = Lists.concat(List.of(test), unknowns(standIns, inner, equal));
            test = Logic.all(Lists.map(hindrances, any -> environment.call("not", any)));
        }

        Map<Expression, Expression> actual = Lists.zip(standIns, values);
        return test.replace(actual::get);
    }

    /** Whether a NULL on the right, or one on the left, leaves a comparison unknown. Only rows with a NULL are paired. */
    private List<Expression> unknowns(List<Column> left, Bound inner, Expression equal) {
        Expression leftHasNull = anyNull(left);
        Expression rightHasNull = anyNull(inner.columns());
        if (left.size() == 1) {
            return List.of(exists(inner, rightHasNull), Logic.all(List.of(leftHasNull, exists(inner, Constant.TRUE))));
        }
        Expression unknown = environment.call("isnull", equal);
        // As an equality it is the join's key, which the other rows on the left do not find.
        Expression asKey = environment.call("=", leftHasNull, Constant.TRUE);
        return List.of(
                exists(inner, Logic.all(List.of(rightHasNull, unknown))),
                exists(inner, Logic.all(List.of(asKey, unknown))));
    }

    private Expression anyNull(List<Column> columns) {
        return environment.call("or", Lists.map(columns, column -> environment.call("isnull", column)));
    }

    private static Expression exists(Bound inner, Expression condition) {
        return Subquery.of(new Plan.Filter(inner.plan(), condition), null);
    }
}
