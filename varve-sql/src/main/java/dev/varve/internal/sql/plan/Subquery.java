package dev.varve.internal.sql.plan;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Planned;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query inside an expression. Its plan knows the query around it only through {@code parameters}, whose values are
 * its children.
 *
 * @param result the column of a scalar subquery; null for EXISTS
 */
public record Subquery(Plan plan, @Nullable Column result, List<Column> parameters, List<Expression> children)
        implements Planned {
    /** Makes a parameter of each outer column, or of each path into one, that the plan reads. */
    public static Subquery of(Plan plan, @Nullable Column result) {
        Set<Column> outer = Plans.freeColumns(plan);
        Map<Expression, Column> parameters = new LinkedHashMap<>();
        Plan closed = Plans.replace(
                plan,
                part -> Plans.isAccess(part) && outer.contains(Plans.root(part))
                        ? parameters.computeIfAbsent(part, Column::holding)
                        : null);
        return new Subquery(closed, result, List.copyOf(parameters.values()), List.copyOf(parameters.keySet()));
    }

    @Override
    public DataType type() {
        return result == null ? BOOLEAN : result.type();
    }

    @Override
    public Expression with(List<Expression> arguments) {
        return new Subquery(plan, result, parameters, arguments);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Plans are told apart by identity.
    public boolean equals(@Nullable Object other) {
        return other instanceof Subquery subquery && plan == subquery.plan && children.equals(subquery.children);
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(plan);
    }

    @Override
    public String toString() {
        return "(subquery)";
    }
}
