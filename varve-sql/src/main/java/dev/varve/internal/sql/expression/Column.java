package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import java.util.List;
import java.util.Set;

/** A column that some part of a plan produces. Its identity is what counts; the name is only for people. */
public final class Column implements Expression {
    private final String name;
    private final DataType type;

    public Column(String name, DataType type) {
        this.name = name;
        this.type = type;
    }

    /** A new column to hold an expression's values. */
    public static Column holding(Expression expression) {
        return new Column(expression instanceof Column column ? column.name : "", expression.type());
    }

    public String name() {
        return name;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public void addColumns(Set<Column> columns) {
        columns.add(this);
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        int position = layout.indexOf(this);
        if (position < 0) {
            throw new IllegalStateException(this + " is not among " + layout);
        }
        return new Evaluator() {
            @Override
            public Vector evaluate(Batch batch) {
                return batch.column(position);
            }

            @Override
            public Vector defer(Batch batch) {
                return batch.lazyColumn(position);
            }
        };
    }

    @Override
    public String toString() {
        return name.isEmpty() ? "#" + Integer.toString(System.identityHashCode(this) % 46_656, 36) : Field.quote(name);
    }
}
