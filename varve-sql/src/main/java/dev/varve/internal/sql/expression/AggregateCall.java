package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A call of an aggregate, over the rows for which {@code filter} is true. */
public record AggregateCall(AggregateFunction function, List<Expression> arguments, boolean distinct, Expression filter)
        implements Planned {
    public AggregateCall(AggregateFunction function, Expression... arguments) {
        this(function, List.of(arguments), false, Constant.TRUE);
    }

    @SuppressWarnings("ReferenceEquality") // This very constant stands for no FILTER clause.
    public boolean isFiltered() {
        return filter != Constant.TRUE;
    }

    @Override
    public DataType type() {
        return function.type();
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(arguments);
        children.add(filter);
        return children;
    }

    @Override
    public Expression with(List<Expression> children) {
        int last = children.size() - 1;
        return new AggregateCall(function, children.subList(0, last), distinct, children.get(last));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateCall call
                && function.name().equals(call.function.name())
                && distinct == call.distinct
                && children().equals(call.children());
    }

    @Override
    public int hashCode() {
        return function.name().hashCode() * 31 + arguments.hashCode();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", function.name() + (distinct ? "(DISTINCT " : "("), ")");
        arguments.forEach(argument -> text.add(argument.toString()));
        return isFiltered() ? text + " FILTER (WHERE " + filter + ")" : text.toString();
    }
}
