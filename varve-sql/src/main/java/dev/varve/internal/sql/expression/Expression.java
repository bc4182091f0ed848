package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A resolved, typed expression. Equal expressions give equal values, and {@code toString} is what EXPLAIN prints. */
public interface Expression {
    DataType type();

    default List<Expression> children() {
        return List.of();
    }

    /** This expression over other children, of the same types. */
    default Expression with(List<Expression> children) {
        return this;
    }

    /** An evaluator, for one thread, of batches whose columns are {@code layout}. */
    default Evaluator compile(List<Column> layout) {
        throw new IllegalStateException("The planner left " + this + " in place");
    }

    /** Replaces the outermost parts for which {@code replacement} does not return null. */
    default Expression replace(Function<Expression, @Nullable Expression> replacement) {
        Expression replaced = replacement.apply(this);
        return replaced != null ? replaced : mapChildren(child -> child.replace(replacement));
    }

    /** Replaces each column that has a definition by it. */
    default Expression inline(Map<Expression, Expression> definitions) {
        return replace(part -> part instanceof Column ? definitions.get(part) : null);
    }

    @SuppressWarnings("ReferenceEquality") // A step returns the very same child to leave it alone.
    default Expression mapChildren(UnaryOperator<Expression> step) {
        List<Expression> mapped = new ArrayList<>();
        boolean changed = false;
        for (Expression child : children()) {
            Expression next = step.apply(child);
            changed |= next != child;
            mapped.add(next);
        }
        return changed ? with(mapped) : this;
    }

    /** Whether this expression or any part of it passes the test. */
    default boolean any(Predicate<Expression> test) {
        if (test.test(this)) {
            return true;
        }
        for (Expression child : children()) {
            if (child.any(test)) {
                return true;
            }
        }
        return false;
    }

    default boolean has(Class<? extends Expression> kind) {
        if (kind.isInstance(this)) {
            return true;
        }
        for (Expression child : children()) {
            if (child.has(kind)) {
                return true;
            }
        }
        return false;
    }

    /** Adds the columns that this expression reads from outside itself. */
    default void addColumns(Set<Column> columns) {
        for (Expression child : children()) {
            child.addColumns(columns);
        }
    }

    default Set<Column> columns() {
        Set<Column> columns = new LinkedHashSet<>();
        addColumns(columns);
        return columns;
    }

    /** Whether evaluating it twice for one row gives one value. */
    default boolean isDeterministic() {
        for (Expression child : children()) {
            if (!child.isDeterministic()) {
                return false;
            }
        }
        return true;
    }

    static List<DataType> types(List<? extends Expression> expressions) {
        List<DataType> types = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            types.add(expression.type());
        }
        return types;
    }
}
