package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.optimize.Subqueries;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Resolves scalar subqueries, EXISTS and IN. */
final class SubqueryBinder {
    private final ExpressionBinder outer;
    private final Environment environment;

    SubqueryBinder(ExpressionBinder outer) {
        this.outer = outer;
        environment = outer.environment;
    }

    Expression bind(Node node) {
        if (node instanceof Node.Exists exists) {
            return Subquery.of(query(exists.query()).plan(), null);
        }
        if (node instanceof Node.InSubquery in) {
            return in.position().around(() -> in(outer.bind(in.operand()), query(in.query())));
        }
        Node.ScalarSubquery scalar = (Node.ScalarSubquery) node;
        Bound inner = query(scalar.query());
        if (inner.columns().size() != 1) {
            throw scalar.position()
                    .error(
                            "INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN",
                            "A subquery used as a value must select one column, not "
                                    + inner.columns().size() + ".");
        }
        return Subquery.of(inner.plan(), inner.columns().get(0));
    }

    private Bound query(Query query) {
        return new QueryBinder(outer.context, outer.scope).bind(query);
    }

    /** True if some row matches; otherwise NULL if some comparison is; otherwise false. */
    private Expression in(Expression operand, Bound inner) {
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
        Expression unknown = tests.size() > 1
                ? exists(inner, environment.call("isnull", equal))
                : environment.call(
                        "or",
                        exists(inner, environment.call("isnull", inner.columns().get(0))),
                        environment.call(
                                "and", environment.call("isnull", standIns.get(0)), exists(inner, Constant.TRUE)));
        Expression in = new Call(Subqueries.IN, List.of(exists(inner, equal), unknown), BOOLEAN, arguments -> {
            LongVector found = arguments.longs(0);
            boolean[] nulls = new boolean[arguments.size()];
            for (int row = 0; row < nulls.length; row++) {
                nulls[row] = !found.isTrue(row) && arguments.longs(1).isTrue(row);
            }
            return found.withNulls(nulls);
        });
        Map<Expression, Expression> actual = Lists.zip(standIns, values);
        return in.replace(actual::get);
    }

    private static Expression exists(Bound inner, Expression condition) {
        return Subquery.of(new Plan.Filter(inner.plan(), condition), null);
    }
}
