package dev.varve.internal.sql.expression;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CAST or TRY_CAST of anything but a variant, which {@link Extract} casts. */
public record Cast(Expression operand, DataType type, CastOptions options) implements Expression {
    /** The cast in its simplest form. It must be one that {@link CastRules} allows. */
    public static Expression of(Expression operand, DataType type, CastOptions options) {
        if (operand.type().equals(type)) {
            return operand;
        }
        return operand.type() == VARIANT
                ? Extract.of(operand, VariantPath.ROOT, type, options)
                : Constant.fold(new Cast(operand, type, options));
    }

    @Override
    public List<Expression> children() {
        return List.of(operand);
    }

    @Override
    public Expression with(List<Expression> children) {
        return new Cast(children.get(0), type, options);
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        DataType from = operand.type();
        return CastRules.keepsValues(from, type)
                ? operand.compile(layout)
                : new Call("cast", children(), type, arguments -> {
                            Vector cast = Casts.cast(arguments.get(0), from, type, options);
                            return type == DATE ? DictionaryVector.ofNarrowRange(cast.asLongs()) : cast;
                        })
                        .compile(layout);
    }

    // Written out, as in the other expressions: a record's own cost a cold process milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cast cast
                && operand.equals(cast.operand)
                && type.equals(cast.type)
                && options.failOnError() == cast.options.failOnError();
    }

    @Override
    public int hashCode() {
        return operand.hashCode() + 1;
    }

    @Override
    public String toString() {
        return (options.failOnError() ? "CAST(" : "TRY_CAST(") + operand + " AS " + type.sql() + ")";
    }
}
