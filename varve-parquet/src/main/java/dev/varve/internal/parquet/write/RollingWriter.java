package dev.varve.internal.parquet.write;

import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a write: it starts another file when the current one is large, or when the shape of the
 * variants has drifted from what that file was shredded for. The first file has the column budget of a small
 * one, and ends early if more rows come and more columns would help. No rows, no file.
 *
 * <p>Call {@link #finish}, then take {@link #files}. Always {@link #close} it, which deletes an unfinished file.
 */
public final class RollingWriter implements BatchSink, AutoCloseable {
    /** A morsel of this many rows ends its row group, because the thread's next morsel lies elsewhere in the input. */
    private static final int MIN_ROW_GROUP_ROWS = 32_768;

    private static final int FIRST_DRIFT_INTERVAL_ROWS = 16_384;

    private static final int MIN_DRIFT_SAMPLE_ROWS = 32;

    private record OpenFile(String path, OutputStream out, ParquetWriter writer) {}

    private final StructType schema;
    private final WriteOptions options;
    private final Storage storage;
    private final Supplier<String> newPath;
    private final List<WrittenFile> files = new ArrayList<>();
    private @Nullable OpenFile open;
    private long rows;
    private boolean isLarge;
    private long rowsInMorsel;
    private long rowsAtDriftCheck;
    /** Doubles with each drift, so that data which keeps changing does not end up in many small files. */
    private long driftIntervalRows = FIRST_DRIFT_INTERVAL_ROWS;

    /** {@code newPath} names each file, in a folder that exists. */
    public RollingWriter(StructType schema, WriteOptions options, Storage storage, Supplier<String> newPath) {
        this.schema = schema;
        this.options = options;
        this.storage = storage;
        this.newPath = newPath;
    }

    @Override
    public void startMorsel(int ordinal) {
        if (open != null && rowsInMorsel >= MIN_ROW_GROUP_ROWS) {
            try {
                open.writer.endRowGroup();
            } catch (IOException e) {
                throw StorageErrors.cannotWrite(open.path, e);
            }
        }
        rowsInMorsel = 0;
    }

    @Override
    public void accept(Batch batch) {
        if (batch.size() == 0) {
            return;
        }
        if (open != null && shouldRoll(open.writer, batch)) {
            finish();
        }
        String path = open != null ? open.path : newPath.get();
        try {
            if (open == null) {
                OutputStream out = storage.create(path);
                WriteOptions chosen = isLarge
                        ? options
                        : options.withShredding(options.shredding().forSmallFile());
                open = new OpenFile(path, out, new ParquetWriter(schema, chosen, out));
                rowsAtDriftCheck = 0;
            }
            open.writer.write(batch);
        } catch (IOException e) {
            throw StorageErrors.cannotWrite(path, e);
        }
        rowsInMorsel += batch.size();
        rows += batch.size();
    }

    private boolean shouldRoll(ParquetWriter writer, Batch next) {
        if (!isLarge && rows >= MIN_ROW_GROUP_ROWS) {
            isLarge = true;
            if (writer.wouldShredMore(options.shredding())) {
                return true;
            }
        }
        if (writer.rows() - rowsAtDriftCheck >= driftIntervalRows && next.size() >= MIN_DRIFT_SAMPLE_ROWS) {
            rowsAtDriftCheck = writer.rows();
            if (writer.hasDrifted(next)) {
                driftIntervalRows *= 2;
                return true;
            }
        }
        return writer.writtenBytes() >= options.targetFileBytes();
    }

    /** Completes the current file. A later batch would start another. */
    @Override
    public void finish() {
        if (open != null) {
            try {
                FileSummary summary = open.writer.finish();
                open.writer.close();
                open.out.close();
                files.add(new WrittenFile(open.path, summary));
                open = null;
            } catch (IOException e) {
                throw StorageErrors.cannotWrite(open.path, e);
            }
        }
    }

    /** The finished files. */
    public List<WrittenFile> files() {
        return files;
    }

    @Override
    public void close() {
        OpenFile unfinished = open;
        open = null;
        if (unfinished != null) {
            unfinished.writer.close();
            try (OutputStream out = unfinished.out) {
                storage.delete(unfinished.path);
            } catch (IOException _) {
                // The write has already failed for a reason of its own, and no table refers to this file.
            }
        }
    }
}
