package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A call of a scalar function. Its name, arguments and type must together decide what its kernel computes. */
public record Call(String name, List<Expression> children, DataType type, Kernel kernel, Manner manner)
        implements Expression {
    /** What the evaluator and the optimizer may assume of a function. */
    public enum Manner {
        /** The result follows from the arguments, all of which are evaluated. */
        PLAIN,
        /** Like CASE: only the first argument is sure to be evaluated. */
        CONDITIONAL,
        /** The result differs from call to call. */
        RANDOM
    }

    public Call(String name, List<Expression> children, DataType type, Kernel kernel) {
        this(name, children, type, kernel, Manner.PLAIN);
    }

    /** Whether an expression is a call of the named function. */
    public static boolean is(Expression expression, String name) {
        return expression instanceof Call call && call.name.equals(name);
    }

    /** Whether a call is printed with its name between its arguments. */
    public static boolean isInfix(String name, int argumentCount) {
        return argumentCount > 1 && (name.equals("and") || name.equals("or") || !Character.isLetter(name.charAt(0)));
    }

    public Expression argument(int index) {
        return children.get(index);
    }

    @Override
    public Expression with(List<Expression> arguments) {
        return new Call(name, arguments, type, kernel, manner);
    }

    @Override
    public boolean isDeterministic() {
        return manner != Manner.RANDOM && Expression.super.isDeterministic();
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        return new CallEvaluator(this, layout);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Each random call has a kernel of its own.
    public boolean equals(@Nullable Object other) {
        return other instanceof Call call
                && name.equals(call.name)
                && (manner != Manner.RANDOM || kernel == call.kernel)
                && children.equals(call.children)
                && type.equals(call.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + children.hashCode();
    }

    @Override
    public String toString() {
        StringJoiner text = isInfix(name, children.size())
                ? new StringJoiner(" " + name.toUpperCase(Locale.ROOT) + " ", "(", ")")
                : new StringJoiner(", ", name + "(", ")");
        children.forEach(child -> text.add(child.toString()));
        return text.toString();
    }
}
