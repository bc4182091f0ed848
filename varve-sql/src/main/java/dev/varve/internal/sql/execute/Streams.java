package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.runtime.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Ways of putting streams together and cutting them. */
final class Streams {
    private Streams() {}

    static Morsels concatenate(List<Morsels> streams) {
        ArrayDeque<Morsels> rest = new ArrayDeque<>(streams);
        return () -> {
            synchronized (rest) {
                for (; !rest.isEmpty(); rest.poll()) {
                    Morsel morsel = rest.peek().next();
                    if (morsel != null) {
                        return morsel;
                    }
                }
                return null;
            }
        };
    }

    /** Each batch turned into any number of batches. */
    static Morsel flatMap(Morsel input, Function<Batch, Morsel> step) {
        return Morsel.inOrder(() -> {
            Batch batch = input.next();
            return batch == null ? null : batch.size() == 0 ? Morsel.just(batch) : step.apply(batch);
        });
    }

    static Morsel slice(Morsel input, long from, long to) {
        long[] seen = {0};
        return () -> {
            Batch batch = seen[0] < to ? input.next() : null;
            if (batch == null) {
                return null;
            }
            long start = seen[0];
            seen[0] += batch.size();
            return batch.slice(
                    (int) Math.min(batch.size(), Math.max(0, from - start)), (int) Math.min(batch.size(), to - start));
        };
    }

    /** Stores a whole stream, on all cores, and returns its chunks in order. */
    static List<Store.Chunk> collect(Morsels morsels, Store store, Cancellation cancellation) {
        List<Store.Chunk> chunks = Collections.synchronizedList(new ArrayList<>());
        Workers.drain(morsels, cancellation, () -> new BatchSink() {
            private long order;

            @Override
            public void startMorsel(int ordinal) {
                order = (long) ordinal << 32;
            }

            @Override
            public void accept(Batch batch) {
                chunks.add(store.copy(order++, List.of(batch)));
            }
        });
        chunks.sort(Comparator.comparingLong(Store.Chunk::order));
        return chunks;
    }
}
