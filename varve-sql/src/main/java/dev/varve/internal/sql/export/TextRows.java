package dev.varve.internal.sql.export;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.variant.ByteBuilder;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A result as text, which the cores that compute its rows also print. A shredded variant is so never put together. */
public final class TextRows {
    private static final StructType PIECE = StructType.of(new Field("text", BINARY), new Field("rows", BIGINT));

    private final Result pieces;
    private long count;

    /** {@code formats} gives one for each thread. */
    public TextRows(Result rows, Supplier<TextFormat> formats) {
        pieces = rows.converted(PIECE, () -> printer(formats.get()));
    }

    private static UnaryOperator<Batch> printer(TextFormat format) {
        ByteBuilder text = new ByteBuilder();
        return batch -> {
            text.clear();
            format.rows(batch, text);
            return new Batch(1, BytesVector.of(text.toByteArray()), LongVector.of(batch.size()));
        };
    }

    /** The next lines, or null after the last. */
    public byte @Nullable [] next() {
        Batch piece = pieces.next();
        if (piece == null) {
            return null;
        }
        count += piece.column(1).asLongs().get(0);
        return piece.column(0).asBytes().copy(0);
    }

    /** The number of rows so far. */
    public long count() {
        return count;
    }
}
