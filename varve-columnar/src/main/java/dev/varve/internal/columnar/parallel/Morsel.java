package dev.varve.internal.columnar.parallel;

import dev.varve.internal.columnar.vector.Batch;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A piece of a stream, such as a row group, that one thread reads from start to end. */
public interface Morsel {
    /**
     * The next batch, or null after the last. An empty batch need not have the stream's columns: it only lets the reader
     * check for cancellation.
     */
    @Nullable
    Batch next();

    /** The rows of one batch, in batches of the usual size. */
    static Morsel of(Batch batch) {
        return new Morsel() {
            private int position;

            @Override
            public @Nullable Batch next() {
                int from = position;
                position = Math.min(batch.size(), from + Batch.TARGET_ROWS);
                return from == position ? null : batch.slice(from, position);
            }
        };
    }

    /** One batch, whatever its size. */
    static Morsel just(Batch batch) {
        Iterator<Batch> rest = List.of(batch).iterator();
        return () -> rest.hasNext() ? rest.next() : null;
    }

    default Morsel map(UnaryOperator<Batch> step) {
        return () -> {
            Batch batch = next();
            return batch == null || batch.size() == 0 ? batch : step.apply(batch);
        };
    }

    /** A whole stream as one morsel, which one thread reads in order. */
    static Morsel inOrder(Morsels morsels) {
        return new Morsel() {
            private @Nullable Morsel current = () -> null;

            @Override
            public @Nullable Batch next() {
                for (; current != null; current = morsels.next()) {
                    Batch batch = current.next();
                    if (batch != null) {
                        return batch;
                    }
                }
                return null;
            }
        };
    }
}
