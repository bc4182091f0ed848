package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts neighbouring batches together for as long as they slice the same pages and dictionaries, so that only their
 * offsets and ids are copied.
 */
public final class Gathering {
    private static final int MOST_ROWS = 8 * Batch.TARGET_ROWS;

    private final List<DataType> types;
    private final Consumer<Batch> destination;
    private final List<Batch> waiting = new ArrayList<>();
    private int rows;

    public Gathering(List<DataType> types, Consumer<Batch> destination) {
        this.types = types;
        this.destination = destination;
    }

    public void add(Batch batch) {
        Batch settled = Settled.of(batch, types);
        for (int i = 0; i < types.size() && rows > 0; i++) {
            if (backing(settled.column(i)) != backing(waiting.get(0).column(i))) {
                flush();
            }
        }
        waiting.add(settled);
        rows += settled.size();
        if (rows >= MOST_ROWS) {
            flush();
        }
    }

    private static @Nullable Object backing(Vector column) {
        return column instanceof BytesVector slices
                ? slices.data()
                : column instanceof DictionaryVector encoded ? encoded.dictionary() : null;
    }

    public void flush() {
        if (waiting.size() == 1) {
            destination.accept(waiting.get(0));
        } else if (rows > 0) {
            Vector[] columns = new Vector[types.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = join(i);
            }
            destination.accept(new Batch(rows, columns));
        }
        waiting.clear();
        rows = 0;
    }

    private Vector join(int column) {
        List<Vector> pieces = new ArrayList<>();
        for (Batch batch : waiting) {
            pieces.add(batch.column(column));
        }
        Vector first = pieces.get(0);
        if (backing(first) == null) {
            return VectorBuilder.concatenate(types.get(column), pieces);
        }
        int[] positions = new int[rows];
        int[] lengths = first instanceof BytesVector ? new int[rows] : Rows.NONE;
        boolean[] nulls = null;
        int at = 0;
        for (Vector piece : pieces) {
            if (piece instanceof BytesVector slices) {
                System.arraycopy(slices.starts(), 0, positions, at, piece.size());
                System.arraycopy(slices.lengths(), 0, lengths, at, piece.size());
                if (slices.nulls() != null) {
                    nulls = nulls == null ? new boolean[rows] : nulls;
                    System.arraycopy(slices.nulls(), 0, nulls, at, piece.size());
                }
            } else {
                System.arraycopy(((DictionaryVector) piece).ids(), 0, positions, at, piece.size());
            }
            at += piece.size();
        }
        return first instanceof BytesVector slices
                ? new BytesVector(rows, slices.data(), positions, lengths, nulls)
                : new DictionaryVector(rows, positions, ((DictionaryVector) first).dictionary());
    }
}
