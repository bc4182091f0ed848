package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.runtime.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs in parallel. Handing out a morsel only cuts every run at one bound, by binary search; the thread
 * that reads the morsel sorts those pieces together.
 */
final class RunMerge implements Morsels {
    private final List<Run> runs = new ArrayList<>();
    private final Store store;
    private final Function<Batch, SortColumn[]> keysOf;

    RunMerge(List<List<Store.Chunk>> chunks, Store store, Function<Batch, SortColumn[]> keysOf) {
        this.store = store;
        this.keysOf = keysOf;
        chunks.forEach(run -> runs.add(new Run(run.iterator())));
    }

    @Override
    public synchronized @Nullable Morsel next() {
        List<Batch> pieces = new ArrayList<>();
        int rows = 0;
        while (rows < Batch.TARGET_ROWS) {
            runs.removeIf(run -> !run.advance());
            if (runs.isEmpty()) {
                break;
            }
            // Every row up to the smallest of the current chunks' last rows is in a current chunk.
            Run bound = Collections.min(
                    runs, (left, right) -> SortColumn.compare(left.keys, left.last(), right.keys, right.last(), 0));
            for (Run run : runs) {
                Batch piece = run.takeUpTo(bound);
                rows += piece.size();
                if (piece.size() > 0) {
                    pieces.add(piece);
                }
            }
        }
        int size = rows;
        return pieces.isEmpty()
                ? null
                : Morsel.inOrder(Morsels.of(1, _ -> {
                    Batch all = store.concatenate(pieces);
                    return Morsel.just(all.select(RowSorter.order(keysOf.apply(all), size)));
                }));
    }

    private final class Run {
        private final Iterator<Store.Chunk> chunks;
        private Batch chunk = new Batch(0);
        private SortColumn[] keys = new SortColumn[0];
        private int position;

        Run(Iterator<Store.Chunk> chunks) {
            this.chunks = chunks;
        }

        /** Returns whether any row is left. */
        boolean advance() {
            if (position == chunk.size() && chunks.hasNext()) {
                chunk = chunks.next().take();
                keys = keysOf.apply(chunk);
                position = 0;
            }
            return position < chunk.size();
        }

        int last() {
            return chunk.size() - 1;
        }

        Batch takeUpTo(Run bound) {
            int from = position;
            for (int end = chunk.size(); position < end; ) {
                int middle = (position + end) >>> 1;
                if (SortColumn.compare(keys, middle, bound.keys, bound.last(), 0) <= 0) {
                    position = middle + 1;
                } else {
                    end = middle;
                }
            }
            return chunk.slice(from, position);
        }
    }
}
