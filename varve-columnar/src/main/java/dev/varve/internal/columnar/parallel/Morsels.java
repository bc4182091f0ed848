package dev.varve.internal.columnar.parallel;

import dev.varve.internal.columnar.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A stream of rows that hands out its morsels in order, to any thread. Handing one out should be quick: the work
 * belongs in {@link Morsel#next()}. Lazy columns of the batches can be read until the stream is closed.
 */
public interface Morsels extends AutoCloseable {
    /** The next morsel, or null after the last. Safe to call from several threads. */
    @Nullable
    Morsel next();

    /** Releases open files, whether or not every morsel was read. */
    @Override
    default void close() {}

    /** A stream of {@code count} morsels, each made when it is first read. */
    static Morsels of(int count, IntFunction<Morsel> open) {
        AtomicInteger taken = new AtomicInteger();
        return () -> {
            int index = taken.getAndUpdate(before -> Math.min(before + 1, count));
            return index == count
                    ? null
                    : new Morsel() {
                        private @Nullable Morsel opened;

                        @Override
                        public @Nullable Batch next() {
                            if (opened == null) {
                                opened = open.apply(index);
                            }
                            return opened.next();
                        }
                    };
        };
    }

    /** One morsel for each batch. */
    static Morsels of(List<Batch> batches) {
        return of(batches.size(), index -> Morsel.of(batches.get(index)));
    }

    /** Wraps each morsel. Closing the result closes this stream. */
    default Morsels map(UnaryOperator<Morsel> step) {
        Morsels source = this;
        return new Morsels() {
            @Override
            public @Nullable Morsel next() {
                Morsel morsel = source.next();
                return morsel == null ? null : step.apply(morsel);
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }
}
