package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Division;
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
    public static final int COUNT = Division.PARTS;

    /** Past this level, what is left is rows with one key, which no hash divides. */
    public static final int LAST_LEVEL = 3;

    private static final int MOST_WAITING_ROWS = 16 * Batch.TARGET_ROWS;
    private static final int MOST_WAITING_BYTES = 3 << 20;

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
        Buckets buckets = Buckets.of(toParts(hashes), batch.size(), COUNT);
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
    private int[] toParts(int[] hashes) {
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = ((hashes[row] * 0x9E3779B1) << (Division.PART_BITS * level))
                    >>> (Integer.SIZE - Division.PART_BITS);
        }
        return hashes;
    }

    public Writer writer(UnaryOperator<Batch> keys, List<DataType> keyTypes) {
        return new Writer(keys, keyTypes);
    }

    /** A sink, for one thread, that copies each row to the part that its keys belong to. */
    public final class Writer implements BatchSink {
        private final UnaryOperator<Batch> keys;
        private final List<DataType> keyTypes;
        private Division waiting = new Division();
        private int waitingRows;
        private long waitingBytes;
        private long totalBytes;

        private Writer(UnaryOperator<Batch> keys, List<DataType> keyTypes) {
            this.keys = keys;
            this.keyTypes = keyTypes;
        }

        /** About how much it has stored or is about to. */
        public long totalBytes() {
            return totalBytes + waitingBytes;
        }

        /** Another morsel has other dictionaries, which the rows could not keep if they were mixed. */
        @Override
        public void startMorsel(int ordinal) {
            if (waitingRows >= Batch.TARGET_ROWS) {
                finish();
            }
        }

        /** Batches wait until there are enough to give every part a chunk of a useful size. */
        @Override
        public void accept(Batch batch) {
            Batch settled = Settled.of(batch, store.types());
            long bytes = Settled.copiedBytes(settled);
            if (waitingRows >= MOST_WAITING_ROWS
                    || waitingBytes + bytes > Math.min(MOST_WAITING_BYTES, store.workerShare() / 4)) {
                finish();
            }
            waiting.add(settled, toParts(Hashes.ofRows(keys.apply(settled), keyTypes)));
            waitingRows += batch.size();
            waitingBytes += bytes;
        }

        @Override
        public void finish() {
            if (waitingRows == 0) {
                return;
            }
            Batch[] pieces = waiting.split(store.types());
            for (int part = 0; part < COUNT; part++) {
                if (pieces[part].size() > 0) {
                    add(part, store.put(0, pieces[part], pieces[part].retainedBytes()));
                    totalBytes += pieces[part].retainedBytes();
                }
            }
            waiting = new Division();
            waitingRows = 0;
            waitingBytes = 0;
        }
    }
}
