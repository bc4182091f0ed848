package dev.varve.internal.sql.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Holds an operator's batches in memory while the budget allows, and in a spill file after that. Thread-safe. */
public final class Store {
    private static final int LARGEST_SPARE_BYTES = 2 << 20;

    private final Queue<ByteBuilder> spareBuffers = new ConcurrentLinkedQueue<>();
    private final List<DataType> types;
    private final Execution execution;
    private final Counters counters;
    private final Reservation reservation;
    private long heldBytes;
    private @Nullable SpillFile file;

    /** One stored batch, which can be taken back once. */
    public final class Chunk {
        private final long order;

        private final long bytes;
        private final int rowCount;
        private @Nullable Batch batch;
        private long position;
        private int length;

        private Chunk(long order, Batch batch, long bytes) {
            this.order = order;
            this.batch = batch;
            this.bytes = bytes;
            rowCount = batch.size();
        }

        /** The number given when it was stored. */
        public long order() {
            return order;
        }

        /** The batch, which stays stored. */
        public Batch read() {
            return batch != null ? batch : BatchCodec.read(spillFile().read(position, length), types);
        }

        public Batch take() {
            Batch taken = read();
            if (batch != null) {
                batch = null;
                hold(-bytes);
            }
            return taken;
        }
    }

    public Store(List<DataType> types, Execution execution, Counters counters) {
        this.types = types;
        this.execution = execution;
        this.counters = counters;
        reservation = execution.reserve();
    }

    public List<DataType> types() {
        return types;
    }

    public StructBuilder newBuilder(int capacity) {
        return new StructBuilder(types, capacity);
    }

    public long workerShare() {
        return reservation.workerShare();
    }

    /** Stores a batch that any thread can read and that keeps {@code bytes} alive. */
    public Chunk put(long order, Batch batch, long bytes) {
        Chunk chunk = new Chunk(order, batch, bytes);
        if (!hold(bytes)) {
            ByteBuilder encoded = requireNonNullElseGet(spareBuffers.poll(), ByteBuilder::new);
            BatchCodec.write(batch, encoded);
            chunk.position = spillFile().append(encoded);
            chunk.length = encoded.length();
            chunk.batch = null;
            counters.spilledBytes.add(encoded.length());
            hold(-bytes);
            if (encoded.length() <= LARGEST_SPARE_BYTES) {
                encoded.clear();
                spareBuffers.add(encoded);
            }
        }
        return chunk;
    }

    /** Stores a copy of some batches, as one. */
    public Chunk copy(long order, List<Batch> batches) {
        Batch copy = concatenate(batches);
        return put(order, copy, copy.retainedBytes());
    }

    /** A flat copy. */
    public Batch concatenate(List<Batch> batches) {
        return concatenate(batches, VectorBuilder::concatenate);
    }

    public Batch concatenate(List<Batch> batches, BiFunction<DataType, List<Vector>, Vector> copy) {
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            execution.cancellation().check();
            List<Vector> pieces = new ArrayList<>(batches.size());
            for (Batch batch : batches) {
                pieces.add(batch.lazyColumn(i));
            }
            columns[i] = copy.apply(types.get(i), pieces);
        }
        int rows = 0;
        for (Batch batch : batches) {
            rows += batch.size();
        }
        return new Batch(rows, columns);
    }

    /** One row of NULLs. */
    public Batch nullRow() {
        StructBuilder row = newBuilder(1);
        row.appendNull();
        return row.buildRows();
    }

    public static List<Batch> takeAll(List<Chunk> chunks) {
        List<Batch> batches = new ArrayList<>(chunks.size() + 1);
        for (Chunk chunk : chunks) {
            batches.add(chunk.take());
        }
        return batches;
    }

    public static long bytesOf(List<Chunk> chunks) {
        long bytes = 0;
        for (Chunk chunk : chunks) {
            bytes += chunk.bytes;
        }
        return bytes;
    }

    public static long rowsOf(List<Chunk> chunks) {
        long rows = 0;
        for (Chunk chunk : chunks) {
            rows += chunk.rowCount;
        }
        return rows;
    }

    /** Each chunk as a morsel. */
    public static Morsels read(List<Chunk> chunks) {
        return Morsels.of(chunks.size(), index -> Morsel.of(chunks.get(index).take()));
    }

    private synchronized boolean hold(long more) {
        heldBytes += more;
        return reservation.resize(heldBytes);
    }

    private synchronized SpillFile spillFile() {
        if (file == null) {
            file = execution.own(
                    new SpillFile(Path.of(requireNonNull(execution.settings().get(Settings.SPILL_FOLDER)))));
        }
        return file;
    }
}
