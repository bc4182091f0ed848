package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Hashes;
import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Rows divided by the hash of their keys, so that each part can be worked on alone, on its own core and in memory. A
 * part that is still too large is divided again at the next level, by other bits of the hash.
 */
public final class Partitions {
    public static final int COUNT = 32;

    /** Past this level, what is left is rows with one key, which no hash divides. */
    public static final int LAST_LEVEL = 3;

    private static final int BITS = Integer.numberOfTrailingZeros(COUNT);

    private static final int MOST_WAITING_ROWS = 4 * Batch.TARGET_ROWS;
    private static final int MOST_WAITING_BYTES = 4 << 20;

    private final Store store;
    private final int level;
    private final List<List<Store.Chunk>> parts = new ArrayList<>();

    public Partitions(Store store, int level) {
        this.store = store;
        this.level = level;
        for (int i = 0; i < COUNT; i++) {
            parts.add(new ArrayList<>());
        }
    }

    /** A part's chunks, once every writer has finished. */
    public synchronized List<Store.Chunk> part(int index) {
        return parts.get(index);
    }

    /** Adds rows without copying their strings. The rest is gathered now, while it is in this core's cache. */
    public void addShared(Batch batch, int[] hashes, long bytes) {
        Buckets buckets = divide(hashes);
        for (int part = 0; part < COUNT; part++) {
            int[] rows = buckets.rowsOf(part);
            if (rows.length > 0) {
                Batch piece = Settled.of(batch.select(rows), store.types());
                add(part, store.put(0, piece, bytes * rows.length / batch.size()));
            }
        }
    }

    private synchronized void add(int part, Store.Chunk chunk) {
        parts.get(part).add(chunk);
    }

    /** Hash tables use the low bits, and are told nothing by the high ones that are used here. */
    private Buckets divide(int[] hashes) {
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = ((hashes[row] * 0x9E3779B1) << (BITS * level)) >>> (Integer.SIZE - BITS);
        }
        return Buckets.of(hashes, hashes.length, COUNT);
    }

    /** A sink, for one thread, that copies each row to the part that its keys belong to. */
    public BatchSink writer(UnaryOperator<Batch> keys, List<DataType> keyTypes) {
        return new BatchSink() {
            private final List<Batch> waiting = new ArrayList<>();
            private final List<Buckets> divisions = new ArrayList<>();
            private int rows;
            private long bytes;

            /** Batches wait until there are enough to give every part a chunk of a useful size. */
            @Override
            public void accept(Batch batch) {
                Batch settled = Settled.of(batch, store.types());
                divisions.add(divide(Hashes.ofRows(keys.apply(settled), keyTypes)));
                waiting.add(settled);
                rows += batch.size();
                bytes += Settled.copiedBytes(settled);
                if (rows >= MOST_WAITING_ROWS || bytes >= Math.min(MOST_WAITING_BYTES, store.workerShare() / 4)) {
                    finish();
                }
            }

            @Override
            public void finish() {
                for (int part = 0; part < COUNT; part++) {
                    List<Batch> pieces = new ArrayList<>();
                    for (int i = 0; i < waiting.size(); i++) {
                        if (divisions.get(i).start(part) < divisions.get(i).end(part)) {
                            pieces.add(waiting.get(i).select(divisions.get(i).rowsOf(part)));
                        }
                    }
                    if (!pieces.isEmpty()) {
                        add(part, store.copy(0, pieces));
                    }
                }
                waiting.clear();
                divisions.clear();
                rows = 0;
                bytes = 0;
            }
        };
    }
}
