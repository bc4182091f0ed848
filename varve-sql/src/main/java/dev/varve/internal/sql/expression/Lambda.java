package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A function argument such as {@code x -> x + 1}. It has every parameter that its function passes, named or not. */
public record Lambda(List<Column> parameters, Expression body) implements Expression {
    @Override
    public DataType type() {
        return body.type();
    }

    @Override
    public List<Expression> children() {
        return List.of(body);
    }

    @Override
    public Expression with(List<Expression> children) {
        return new Lambda(parameters, children.get(0));
    }

    @Override
    public void addColumns(Set<Column> columns) {
        body.addColumns(columns);
        parameters.forEach(columns::remove);
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        List<Column> extended = new ArrayList<>(parameters);
        extended.addAll(layout);
        return body.compile(extended);
    }

    @Override
    public String toString() {
        return parameters + " -> " + body;
    }
}
