package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.column.ColumnMapping;
import dev.varve.internal.parquet.read.column.ScanCache;
import dev.varve.internal.parquet.read.column.ScanContext;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet files into a table's schema. Large files are split by row group, and large row groups again, so that
 * every core has work. It holds no file open.
 */
public final class ParquetScan implements Morsels {
    /** A file smaller than this is one morsel, which lets the thread that reads it also read its footer. */
    private static final long MIN_SPLIT_BYTES = 1 << 18;

    final StructType schema;
    final ColumnMapping mapping;
    final ScanRequest request;
    final ScanContext context;
    private final List<? extends DataFile> files;
    private Iterator<Morsel> pending = Collections.emptyIterator();
    private int nextFile;

    private ParquetScan(
            Storage storage,
            StructType schema,
            ColumnMapping mapping,
            List<? extends DataFile> files,
            ScanRequest request) {
        this.schema = schema;
        this.mapping = mapping;
        this.files = files;
        this.request = request;
        this.context = new ScanContext(storage, request.options().cache() ? ScanCache.SHARED : null, request.metrics());
    }

    public static Morsels open(
            Storage storage,
            StructType schema,
            ColumnMapping mapping,
            List<? extends DataFile> files,
            ScanRequest request) {
        return new ParquetScan(storage, schema, mapping, files, request);
    }

    /** All of one file, by column name and past the cache. The batches are still unread. */
    public static List<Batch> batches(Storage storage, FileInfo file, StructType schema) {
        DataFile only = () -> file;
        ScanRequest request = ScanRequest.all(schema, ScanOptions.UNCACHED);
        Morsels morsels = open(storage, schema, ColumnMapping.byName(schema), List.of(only), request);
        List<Batch> batches = new ArrayList<>();
        for (Morsel morsel = morsels.next(); morsel != null; morsel = morsels.next()) {
            for (Batch batch = morsel.next(); batch != null; batch = morsel.next()) {
                batches.add(batch);
            }
        }
        return batches;
    }

    /** The fewest morsels to make of a file. */
    int partsPerFile() {
        return Math.ceilDiv(request.leastMorsels(), files.size());
    }

    /** The predicate by which to skip, if any. */
    @Nullable
    ScanPredicate predicate() {
        return request.options().skipping() ? request.predicate() : null;
    }

    @Override
    public synchronized @Nullable Morsel next() {
        while (!pending.hasNext()) {
            if (nextFile == files.size()) {
                return null;
            }
            int position = nextFile++;
            DataFile file = files.get(position);
            ScanPredicate predicate = predicate();
            boolean needed = predicate == null || file.mayMatch(predicate, schema);
            long size = file.info().size();
            request.metrics().add(Counter.TOTAL_BYTES, size);
            request.metrics().add(needed ? Counter.FILES_READ : Counter.FILES_SKIPPED, 1);
            if (needed && size < MIN_SPLIT_BYTES) {
                return new WholeFile(position);
            }
            if (needed) {
                pending = new FileScan(this, file, position).morsels().iterator();
            }
        }
        return pending.next();
    }

    private final class WholeFile implements Morsel {
        private final int position;
        private @Nullable Deque<Morsel> parts;

        WholeFile(int position) {
            this.position = position;
        }

        @Override
        public @Nullable Batch next() {
            if (parts == null) {
                parts = new ArrayDeque<>(new FileScan(ParquetScan.this, files.get(position), position).morsels());
            }
            for (; !parts.isEmpty(); parts.remove()) {
                Batch batch = parts.element().next();
                if (batch != null) {
                    return batch;
                }
            }
            return null;
        }
    }
}
