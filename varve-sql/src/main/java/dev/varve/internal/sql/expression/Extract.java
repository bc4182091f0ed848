package dev.varve.internal.sql.expression;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a variant at a path, cast to a type. Every spelling of that becomes this one request to the vector. */
public record Extract(Expression source, VariantPath path, DataType type, CastOptions options) implements Expression {
    /** The extraction in its simplest form, in which a path of a path is one path. */
    public static Expression of(Expression source, VariantPath path, DataType type, CastOptions options) {
        if (source instanceof Extract inner) {
            return new Extract(inner.source, inner.path.concat(path), type, options);
        }
        return path.isRoot() && type == VARIANT ? source : Constant.fold(new Extract(source, path, type, options));
    }

    @Override
    public List<Expression> children() {
        return List.of(source);
    }

    @Override
    public Expression with(List<Expression> children) {
        return of(children.get(0), path, type, options);
    }

    public boolean canFail() {
        return options.failOnError() && type != VARIANT && type != STRING;
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        return new Call(
                        "variant_get",
                        children(),
                        type,
                        arguments -> arguments.get(0).asVariants().extract(path, type, options))
                .compile(layout);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Extract extract
                && source.equals(extract.source)
                && path.equals(extract.path)
                && type.equals(extract.type)
                && canFail() == extract.canFail();
    }

    @Override
    public int hashCode() {
        return source.hashCode() * 31 + path.hashCode();
    }

    @Override
    public String toString() {
        String steps = path.isRoot() ? "" : ":" + path.toString().replaceFirst("^\\$\\.?", "");
        if (type == VARIANT) {
            return source + steps;
        }
        return options.failOnError()
                ? source + steps + "::" + type.sql()
                : "TRY_CAST(" + source + steps + " AS " + type.sql() + ")";
    }
}
