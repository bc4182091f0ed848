package dev.varve.internal.sql.plan;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.FromVariant;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import java.util.List;

/**
 * A strict cast of a variant, split in two so that it can run early and yet fail only for rows that reach the place
 * where the query wrote it. The first half gives a struct of the value and, where the cast failed, the variant.
 */
public final class DeferredCast {
    private DeferredCast() {}

    public static Expression attempt(Extract cast) {
        StructType type = StructType.of(new Field("value", cast.type()), new Field("failed", VARIANT));
        Expression variant = Extract.of(cast.source(), cast.path(), VARIANT, cast.options());
        return new Call(
                "attempt_cast",
                List.of(cast, variant),
                type,
                arguments -> {
                    try {
                        return StructVector.of(arguments.get(0), VectorBuilder.nulls(VARIANT, arguments.size()));
                    } catch (VarveException failure) {
                        if (!failure.condition().equals("INVALID_VARIANT_CAST")) {
                            throw failure;
                        }
                        return StructVector.of(VectorBuilder.nulls(cast.type(), arguments.size()), arguments.get(1));
                    }
                },
                Call.Manner.CONDITIONAL);
    }

    public static boolean isAttempt(Expression expression) {
        return Call.is(expression, "attempt_cast");
    }

    /** The cast whose two halves an expression is, or else the expression. */
    public static Expression rejoin(Expression expression) {
        return Call.is(expression, "conclude_cast")
                        && isAttempt(expression.children().getFirst())
                ? expression.children().getFirst().children().getFirst()
                : expression;
    }

    /** A batch in which any row failed carries all of its variants, so those that arrive are cast again. */
    public static Expression conclude(Column attempt, Extract cast) {
        return new Call("conclude_cast", List.of(attempt), cast.type(), arguments -> {
            StructVector attempts = arguments.get(0).asStructs();
            int size = attempts.size();
            Vector values = Nulls.mask(attempts.field(0), attempts.nulls());
            if (VectorBuilder.areConstantNull(List.of(attempts.field(1).load()))) {
                return values;
            }
            int[] again = Rows.where(
                    Nulls.copy(Nulls.union(attempts.field(1).nulls(), attempts.nulls(), size), size), size, false);
            if (again.length == 0) {
                return values;
            }
            Vector recast = FromVariant.cast(
                    attempts.field(1).take(again).asVariants().binary(), cast.type(), cast.options(), cast.path());
            int[] sources = Rows.range(0, size);
            for (int i = 0; i < again.length; i++) {
                sources[again[i]] = size + i;
            }
            return VectorBuilder.concatenate(cast.type(), List.of(values, recast))
                    .take(sources);
        });
    }
}
