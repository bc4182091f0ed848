package dev.varve.internal.parquet.write;

import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.chunk.ColumnFile;
import dev.varve.internal.parquet.ingest.JsonTextVector;
import dev.varve.internal.parquet.shred.ShreddingOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches to one Parquet file, in their order.
 *
 * <pre>{@code
 * try (ParquetWriter writer = new ParquetWriter(schema, WriteOptions.DEFAULT, out)) {
 *     writer.write(batch);
 *     FileSummary summary = writer.finish();
 * }
 * }</pre>
 *
 * <p>The first rows are held back as the sample from which shredding is chosen. The caller closes the stream. After an
 * exception the file is unusable. A writer is not thread-safe.
 */
public final class ParquetWriter implements AutoCloseable {
    private static final int STRIPE_ROWS = Batch.TARGET_ROWS;
    private static final int ROW_GROUP_ROWS = 64 * STRIPE_ROWS;
    /** Long rows make shorter stripes, so that the columns' buffers stay small and a useless dictionary is soon given up. */
    private static final long STRIPE_BYTES = 5L << 19;

    /** Bounds a row group's output, so that a writer on every core fits the heap. */
    private static final long BUFFER_BYTES =
            Math.clamp(Runtime.getRuntime().maxMemory() / (10L * Workers.COUNT), 2L << 20, 48L << 20);

    private static final long SAMPLE_BYTES = 1L << 20;
    private static final long DRIFT_SAMPLE_BYTES = 64L << 10;

    private final StructType schema;
    private final WriteOptions options;
    private final OutputStream out;
    private final List<Batch> heldBack = new ArrayList<>();
    private long heldBackBytes;
    private @Nullable Samples samples;
    private @Nullable ColumnFile file;
    private FieldWriter[] columns = {};

    private long rows;
    private int stripeRows;
    private long stripeBytes;

    public ParquetWriter(StructType schema, WriteOptions options, OutputStream out) {
        this.schema = schema;
        this.options = options;
        this.out = out;
    }

    /** Uses up any {@link JsonTextVector} among the columns. */
    public void write(Batch batch) throws IOException {
        rows += batch.size();
        if (file != null) {
            append(file, batch);
            return;
        }
        Vector[] loaded = new Vector[schema.size()];
        for (int i = 0; i < loaded.length; i++) {
            loaded[i] = batch.column(i).flat();
            heldBackBytes += loaded[i].retainedBytes();
        }
        heldBack.add(new Batch(batch.size(), loaded));
        if (rows >= STRIPE_ROWS || heldBackBytes >= Math.min(4 * SAMPLE_BYTES, BUFFER_BYTES / 4)) {
            start();
        }
    }

    private ColumnFile start() throws IOException {
        if (file == null) {
            samples = new Samples(schema, options.shredding().enabled() ? heldBack : List.of(), SAMPLE_BYTES);
            columns = new FieldWriters(options, samples.byColumn()).forFields(List.of(), schema);
            file = new ColumnFile(FieldWriters.nodes(columns), out);
            for (Batch batch : heldBack) {
                append(file, batch);
            }
            heldBack.clear();
        }
        return file;
    }

    private void append(ColumnFile target, Batch batch) throws IOException {
        for (int i = 0; i < columns.length; i++) {
            columns[i].bind(batch.column(i));
        }
        for (int row = 0; row < batch.size(); ) {
            int fullRows = STRIPE_ROWS - target.rowsInGroup() % STRIPE_ROWS;
            row = fillStripe(row, Math.min(batch.size(), row + fullRows - stripeRows));
            if (stripeRows == fullRows || stripeBytes >= STRIPE_BYTES) {
                endStripe(target);
                if (target.rowsInGroup() >= ROW_GROUP_ROWS || target.bufferedBytes() >= BUFFER_BYTES) {
                    target.endRowGroup();
                }
            }
        }
        for (int i = 0; i < columns.length; i++) {
            if (batch.column(i) instanceof JsonTextVector text) {
                text.release();
            }
        }
    }

    /** Writes rows until the stripe is full, and returns the first that is left. */
    private int fillStripe(int from, int to) {
        int row = from;
        for (; row < to && stripeBytes < STRIPE_BYTES; row++, stripeRows++) {
            for (FieldWriter column : columns) {
                stripeBytes += column.write(row, stripeRows);
            }
        }
        return row;
    }

    private void endStripe(ColumnFile target) {
        if (stripeRows > 0) {
            target.endStripe(stripeRows);
            stripeRows = 0;
            stripeBytes = 0;
        }
    }

    /** Ends the row group, so that its statistics do not span a gap in the input. */
    public void endRowGroup() throws IOException {
        ColumnFile target = start();
        endStripe(target);
        target.endRowGroup();
    }

    /** The rows taken so far. */
    public long rows() {
        return rows;
    }

    /** The bytes of the row groups written so far. */
    public long writtenBytes() {
        return file == null ? 0 : file.writtenBytes();
    }

    /** Whether the batch has common paths that this file's shredding was not chosen for. */
    boolean hasDrifted(Batch batch) {
        return samples != null
                && options.shredding().enabled()
                && new Samples(schema, List.of(batch), DRIFT_SAMPLE_BYTES).haveDriftedFrom(samples);
    }

    /** Whether other options would have given this file more columns. */
    boolean wouldShredMore(ShreddingOptions other) {
        return samples != null && !samples.planAlike(options.shredding(), other);
    }

    /** Writes the rest of the file and flushes the stream. */
    public FileSummary finish() throws IOException {
        endRowGroup();
        ColumnFile target = start();
        target.finish();
        List<ColumnStatistics> statistics = new ArrayList<>();
        for (FieldWriter column : columns) {
            column.addStatistics(rows, statistics);
        }
        return new FileSummary(rows, target.writtenBytes(), statistics);
    }

    /** Frees native memory; it does not finish the file. */
    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
