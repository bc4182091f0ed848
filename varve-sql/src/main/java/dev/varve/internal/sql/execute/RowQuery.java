package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Evaluator;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subquery that reads no table, only what it explodes from its own row. Its value is the array of its rows. As a join,
 * it would have to put each row's documents together and hash them.
 *
 * @param plan reads the {@code parameters}, whose values are the children
 */
public record RowQuery(Plan plan, List<Column> parameters, List<Expression> children) implements Expression {
    @Override
    public ArrayType type() {
        return new ArrayType(
                new StructType(Lists.map(plan.output(), column -> new Field(column.name(), column.type()))));
    }

    @Override
    public Expression with(List<Expression> arguments) {
        return new RowQuery(plan, parameters, arguments);
    }

    @Override
    public boolean isDeterministic() {
        return !Plans.anyOperator(plan, Plans::isRandom) && Expression.super.isDeterministic();
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        return new RowQueryEvaluator(this, layout);
    }

    /** The value of a query that has one column, and may have no second row. */
    public Expression scalar() {
        DataType type = plan.output().getFirst().type();
        return new Call("only_row", List.of(this), type, arguments -> {
            ArrayVector arrays = arguments.get(0).asArrays();
            int[] chosen = new int[arrays.size()];
            for (int row = 0; row < chosen.length; row++) {
                if (arrays.length(row) > 1) {
                    throw JoinProbe.tooManyRows();
                }
                chosen[row] = arrays.length(row) == 0 ? -1 : arrays.start(row);
            }
            return Kernels.takeOrNull(arrays.elements().asStructs().field(0), chosen, type);
        });
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Plans are told apart by identity.
    public boolean equals(@Nullable Object other) {
        return other instanceof RowQuery query && plan == query.plan && children.equals(query.children);
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(plan);
    }

    @Override
    public String toString() {
        return "(subquery of " + children + ")";
    }
}
