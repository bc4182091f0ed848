package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/** An expression to sort by. */
public record SortKey(Expression expression, boolean descending, boolean nullsFirst) {
    public SortKey with(Expression other) {
        return new SortKey(other, descending, nullsFirst);
    }

    public static List<Expression> expressions(List<SortKey> keys) {
        List<Expression> expressions = new ArrayList<>();
        for (SortKey key : keys) {
            expressions.add(key.expression);
        }
        return expressions;
    }

    /** The same directions over other expressions. */
    public static List<SortKey> with(List<SortKey> keys, List<Expression> expressions) {
        List<SortKey> changed = new ArrayList<>();
        for (SortKey key : keys) {
            changed.add(key.with(expressions.get(changed.size())));
        }
        return changed;
    }

    /** The keys' values, which are the columns of {@code values}, ready to be compared. */
    public static SortColumn[] columns(List<SortKey> keys, Batch values) {
        SortColumn[] columns = new SortColumn[keys.size()];
        for (int i = 0; i < columns.length; i++) {
            SortKey key = keys.get(i);
            columns[i] =
                    new SortColumn(Keys.of(values.column(i), key.expression.type()), key.descending, key.nullsFirst);
        }
        return columns;
    }

    @Override
    public String toString() {
        return expression
                + (descending ? " DESC" : "")
                + (nullsFirst != descending ? "" : nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }
}
