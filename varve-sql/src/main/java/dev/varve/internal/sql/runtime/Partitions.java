package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Hashes;
import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows divided by the hash of their keys, so that each part can be worked on alone, on its own core and in memory. A
 * part that is still too large is divided again at the next level, by other bits of the hash.
 */
public final class Partitions {
    public static final int COUNT = 32;

    /** Past this level, what is left is rows with one key, which no hash divides. */
    public static final int LAST_LEVEL = 3;

    private static final int BITS = Integer.numberOfTrailingZeros(COUNT);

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

    /** Adds rows without copying them, so they must be safe for any thread to read. */
    public void addShared(Batch batch, int[] hashes, long bytes) {
        Buckets buckets = divide(hashes);
        for (int part = 0; part < COUNT; part++) {
            int[] rows = buckets.rowsOf(part);
            if (rows.length > 0) {
                add(part, store.put(0, batch.select(rows), bytes * rows.length / batch.size()));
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
        @Nullable StructBuilder[] builders = new StructBuilder[COUNT];
        long chunkBytes = store.workerShare() / (4 * COUNT);
        return new BatchSink() {
            @Override
            public void accept(Batch batch) {
                Buckets buckets = divide(Hashes.ofRows(keys.apply(batch), keyTypes));
                Batch loaded = Settled.of(batch, store.types());
                for (int part = 0; part < COUNT; part++) {
                    if (buckets.start(part) < buckets.end(part)) {
                        StructBuilder builder =
                                Objects.requireNonNullElseGet(builders[part], () -> store.newBuilder(256));
                        builders[part] = builder;
                        builder.appendRows(loaded.select(buckets.rowsOf(part)));
                        if (builder.size() >= Batch.TARGET_ROWS || builder.retainedBytes() > chunkBytes) {
                            seal(part);
                        }
                    }
                }
            }

            @Override
            public void finish() {
                for (int part = 0; part < COUNT; part++) {
                    seal(part);
                }
            }

            private void seal(int part) {
                StructBuilder builder = builders[part];
                if (builder != null) {
                    add(part, store.put(0, builder.buildRows(), builder.retainedBytes()));
                    builders[part] = null;
                }
            }
        };
    }
}
