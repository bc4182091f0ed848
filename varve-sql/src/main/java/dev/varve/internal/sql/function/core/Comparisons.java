package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Interner;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Inline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The comparison operators. */
public final class Comparisons extends Family {
    public Comparisons() {
        super("Comparisons and logic");
        define("=|<>|<|<=|>|>=(left, right)", "Compares two values; NULL if either is NULL.", Comparisons::compare);
        define("<=>|equal_null(left, right)", "Equality in which NULL equals NULL.", Comparisons::nullSafeEquals);
        define("in(value, candidate...)", "Whether the value equals any candidate.", Comparisons::in);
        define(
                "between(input, lower, upper)",
                "Whether the input lies in the range, ends included.",
                call -> call.call(
                        "and",
                        call.call(">=", call.argument(0), call.argument(1)),
                        call.call("<=", call.argument(0), call.argument(2))));
        define("isnull|isnotnull(value)", "Whether the value is, or is not, SQL NULL.", Comparisons::nullTest);
        define(
                "greatest|least(value, other...)",
                "The largest or smallest value that is not NULL.",
                Comparisons::extreme);
    }

    private static DataType coerceOperands(Invocation call) {
        Expression left = call.argument(0);
        Expression right = call.argument(1);
        DataType type = TypeRules.common(TypeRules.beside(left, right), TypeRules.beside(right, left));
        if (type == null) {
            throw differentTypes(call);
        }
        if (!type.isOrderable()) {
            call.orderable(0).orderable(1);
        }
        call.cast(0, type).cast(1, type);
        return type;
    }

    static VarveException differentTypes(Invocation call) {
        int variant = call.type(0) == VARIANT ? 0 : call.type(1) == VARIANT ? 1 : -1;
        return call.mismatch(
                "BINARY_OP_DIFF_TYPES",
                call.type(0).sql() + " and " + call.type(1).sql() + " do not go together. "
                        + (variant < 0
                                ? "Cast one side."
                                : "Cast the variant, as in " + call.argument(variant) + "::"
                                        + call.type(1 - variant).sql() + "."));
    }

    private static Expression compare(Invocation call) {
        DataType type = coerceOperands(call);
        String name = call.name();
        if (call.argument(0) instanceof Constant && !(call.argument(1) instanceof Constant)) {
            // With the constant on the right, kernels and the scan have one case fewer.
            String mirrored = name.equals("<>")
                    ? name
                    : name.replace('<', '!').replace('>', '<').replace('!', '>');
            return call.call(mirrored, call.argument(1), call.argument(0));
        }
        // Bit 0 says whether "less" passes, bit 1 "equal" and bit 2 "greater".
        int passing = (name.contains("<") ? 1 : 0) | (name.contains("=") ? 2 : 0) | (name.contains(">") ? 4 : 0);
        return call.returns(BOOLEAN, arguments -> compare(arguments.get(0), arguments.get(1), type, passing));
    }

    private static Vector compare(Vector leftValues, Vector rightValues, DataType type, int passing) {
        Vector leftDigits =
                type.storage() == Storage.DECIMAL ? leftValues.asDecimals().unscaled() : null;
        Vector rightDigits =
                leftDigits == null ? null : rightValues.asDecimals().unscaled();
        if (leftDigits != null && rightDigits != null) {
            return compare(leftDigits, rightDigits, BIGINT, passing);
        }
        int size = leftValues.size();
        FlatVector left = Keys.of(leftValues, type);
        boolean constant = rightValues.isConstant();
        FlatVector right = Keys.of(constant ? ((DictionaryVector) rightValues).dictionary() : rightValues, type);
        if (constant && right.isNull(0)) {
            return VectorBuilder.nulls(BOOLEAN, size);
        }
        long[] results = new long[size];
        int mask = constant ? 0 : -1;
        if (left instanceof LongVector longs && constant) {
            compareLongs(longs.values(), right.asLongs().get(0), passing, results);
        } else if (left instanceof LongVector longs) {
            compareLongs(longs.values(), right.asLongs().values(), passing, results);
        } else if (passing == 2 || passing == 5) {
            equalBytes((BytesVector) left, (BytesVector) right, mask, passing == 2, results);
        } else {
            for (int row = 0; row < size; row++) {
                results[row] = passing >> (1 + Integer.signum(Keys.compare(left, row, right, row & mask))) & 1;
            }
        }
        return new LongVector(size, results, constant ? left.nulls() : Nulls.union(left.nulls(), right.nulls(), size));
    }

    private static void compareLongs(long[] left, long[] right, int passing, long[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = passes(left[row], right[row], passing);
        }
    }

    private static void compareLongs(long[] left, long right, int passing, long[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = passes(left[row], right, passing);
        }
    }

    /** One or zero, by operations on bits alone, so that the compiler can do several rows at once. */
    @Inline
    private static long passes(long left, long right, long passing) {
        long difference = left - right;
        long less = (difference ^ ((left ^ right) & (difference ^ left))) >>> 63;
        long unequal = (difference | -difference) >>> 63;
        return (less & passing) | ((unequal ^ 1) & (passing >> 1)) | ((unequal ^ less) & (passing >> 2));
    }

    private static void equalBytes(BytesVector left, BytesVector right, int mask, boolean wanted, long[] results) {
        for (int row = 0; row < results.length; row++) {
            int length = left.length(row);
            boolean equal = length == right.length(row & mask)
                    && Bytes.equal(left.data(), left.start(row), right.data(), right.start(row & mask), length);
            results[row] = equal == wanted ? 1 : 0;
        }
    }

    private static Expression nullSafeEquals(Invocation call) {
        coerceOperands(call);
        return Constant.fold(same(call.argument(0), call.argument(1)));
    }

    /** {@code <=>} of each pair of operands. A pair is of one type, which may even be VARIANT or MAP. */
    public static Expression allSame(List<? extends Expression> left, List<? extends Expression> right) {
        List<Expression> tests = new ArrayList<>();
        for (int i = 0; i < left.size(); i++) {
            tests.add(same(left.get(i), right.get(i)));
        }
        return Logic.all(tests);
    }

    private static Expression same(Expression leftOperand, Expression rightOperand) {
        DataType type = leftOperand.type();
        return new Call("<=>", List.of(leftOperand, rightOperand), BOOLEAN, arguments -> {
            FlatVector left = Keys.of(arguments.get(0), type);
            FlatVector right = Keys.of(arguments.get(1), type);
            long[] results = new long[arguments.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = Keys.same(left, row, right, row) ? 1 : 0;
            }
            return LongVector.of(results);
        });
    }

    private static Expression in(Invocation call) {
        DataType type = call.unify();
        call.orderable(0);
        VectorBuilder candidates = VectorBuilder.of(type, call.count());
        List<Expression> others = call.arguments().subList(1, call.count());
        for (Expression candidate : others) {
            if (!(candidate instanceof Constant constant)) {
                return call.environment()
                        .call(
                                "or",
                                others.stream()
                                        .map(other -> call.call("=", call.argument(0), other))
                                        .toList());
            }
            candidates.append(constant.vector(), 0);
        }
        Interner set = Interner.of(type);
        set.intern(Keys.of(candidates.build(), type));
        boolean hasNull = candidates.build().nulls() != null;
        return call.returns(BOOLEAN, arguments -> {
            FlatVector values = Keys.of(arguments.get(0), type);
            int[] codes = set.find(values);
            long[] found = new long[codes.length];
            boolean[] nulls = hasNull ? Nulls.copy(values.nulls(), codes.length) : null;
            for (int row = 0; row < codes.length; row++) {
                found[row] = codes[row] == Interner.MISSING ? 0 : 1;
                if (nulls != null) {
                    nulls[row] |= found[row] == 0;
                }
            }
            return new LongVector(codes.length, found, hasNull ? nulls : values.nulls());
        });
    }

    private static Expression nullTest(Invocation call) {
        boolean wanted = call.name().equals("isnull");
        return call.returns(BOOLEAN, arguments -> {
            boolean[] nulls = arguments.get(0).nulls();
            if (nulls == null) {
                return DictionaryVector.constant(LongVector.of(wanted ? 0 : 1), arguments.size());
            }
            long[] results = new long[arguments.size()];
            for (int row = 0; row < results.length; row++) {
                results[row] = nulls[row] == wanted ? 1 : 0;
            }
            return LongVector.of(results);
        });
    }

    private static Expression extreme(Invocation call) {
        List<DataType> given = Expression.types(call.arguments());
        DataType type = call.unify();
        if (type != STRING && given.contains(STRING)) {
            throw call.mismatch(
                    "DATA_DIFF_TYPES", "a STRING and " + type.sql() + " have no order in common. Cast them.");
        }
        int sign = call.name().equals("least") ? -1 : 1;
        return call.orderable(0).returns(type, arguments -> {
            FlatVector[] keys = new FlatVector[arguments.count()];
            Arrays.setAll(keys, i -> Keys.of(arguments.flat(i), type));
            if (type.storage() == Storage.LONG && arguments.nulls() == null) {
                long[] extremes = Arrays.copyOf(keys[0].asLongs().values(), arguments.size());
                for (int i = 1; i < keys.length; i++) {
                    keepExtremes(extremes, keys[i].asLongs().values(), sign > 0);
                }
                return LongVector.of(extremes);
            }
            VectorBuilder out = VectorBuilder.of(type, arguments.size());
            for (int row = 0; row < arguments.size(); row++) {
                int best = 0;
                for (int i = 1; i < keys.length; i++) {
                    if (keys[best].isNull(row)
                            || (!keys[i].isNull(row) && sign * Keys.compare(keys[i], row, keys[best], row) > 0)) {
                        best = i;
                    }
                }
                out.append(arguments.get(best), row);
            }
            return out.build();
        });
    }

    private static void keepExtremes(long[] extremes, long[] others, boolean greatest) {
        for (int row = 0; row < extremes.length; row++) {
            extremes[row] = greatest ? Math.max(extremes[row], others[row]) : Math.min(extremes[row], others[row]);
        }
    }
}
