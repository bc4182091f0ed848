package dev.varve.internal.sql.expression;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One value. */
public final class Constant implements Expression, Evaluator {
    public static final Constant NULL = of(null, VOID);
    public static final Constant TRUE = of(true, BOOLEAN);
    public static final Constant FALSE = of(false, BOOLEAN);

    private final Vector vector;
    private final DataType type;
    private final boolean literal;
    private volatile @Nullable Vector fullBatch;

    private Constant(Vector vector, DataType type, boolean literal) {
        this.vector = vector;
        this.type = type;
        this.literal = literal;
    }

    /** A literal, from a value boxed as {@link Values} describes. */
    public static Constant of(@Nullable Object value, DataType type) {
        return new Constant(Values.vector(type, Collections.singletonList(value)), type, true);
    }

    public static Constant ofInt(long value) {
        return of(value, INT);
    }

    /**
     * The expression's value if it has the same one for every row. An expression that fails is left as it is, since
     * no row may ever reach it.
     */
    public static Expression fold(Expression expression) {
        for (Expression child : expression.children()) {
            if (!(child instanceof Constant) && !(child instanceof Lambda && isClosed(child))) {
                return expression;
            }
        }
        try {
            return expression.isDeterministic() ? evaluate(expression) : expression;
        } catch (VarveException forLater) {
            return expression;
        }
    }

    /** Whether the expression can be evaluated without any row. */
    public static boolean isClosed(Expression expression) {
        return expression.columns().isEmpty() && !expression.has(Planned.class);
    }

    /** Evaluates a closed expression. */
    public static Constant evaluate(Expression expression) {
        if (expression instanceof Constant constant) {
            return constant;
        }
        return ofRow(expression.compile(List.of()).evaluate(new Batch(1)), 0, expression.type());
    }

    public static Constant ofRow(Vector values, int row, DataType type) {
        // The copy has no lazy parts, so every thread can share it.
        VectorBuilder copy = VectorBuilder.of(type, 1);
        copy.appendAll(values.size() == 1 ? values : values.take(new int[] {row}));
        return new Constant(copy.build(), type, false);
    }

    public @Nullable Object value() {
        return Values.get(vector, 0, type);
    }

    /** A flat vector of one row. */
    public Vector vector() {
        return vector;
    }

    public boolean isNull() {
        return vector.isNull(0);
    }

    /** The same value, as a computation would give it. */
    public Constant computed() {
        return new Constant(vector, type, false);
    }

    /** Whether it was written as it is. Beside a decimal, an integer literal counts only the digits that it has. */
    public boolean isLiteral() {
        return literal;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        return this;
    }

    @Override
    public Vector evaluate(Batch batch) {
        return DictionaryVector.constant(vector, batch.size());
    }

    /** The value as a flat vector. For a scalar, all the batches of the usual size share one. */
    Vector repeat(int size) {
        boolean isShared = size == Batch.TARGET_ROWS && !type.isNested() && type.storage() != Storage.VARIANT;
        Vector repeated = isShared ? fullBatch : null;
        if (repeated == null) {
            repeated = DictionaryVector.constant(vector, size).flat();
            if (isShared) {
                fullBatch = repeated;
            }
        }
        return repeated;
    }

    @Override
    public Vector defer(Batch batch) {
        return evaluate(batch);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Constant constant
                && type.equals(constant.type)
                && (type.storage() == Storage.BYTES
                        ? Keys.same(vector.asBytes(), 0, constant.vector.asBytes(), 0)
                        : Objects.equals(value(), constant.value()));
    }

    @Override
    public int hashCode() {
        return type == STRING || type.isIntegral() ? Objects.hashCode(value()) : 0;
    }

    @Override
    public String toString() {
        String text = isNull() ? "NULL" : ValueText.excerpt(ValueText.cast(value(), type, ZoneOffset.UTC));
        return !isNull() && (type == STRING || type.isDatetime()) ? "'" + text + "'" : text;
    }
}
