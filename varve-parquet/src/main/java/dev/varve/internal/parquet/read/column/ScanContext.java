package dev.varve.internal.parquet.read.column;

import dev.varve.internal.parquet.io.Storage;
import org.jspecify.annotations.Nullable;

/** What all the readers of one scan share. */
public final class ScanContext {
    final Storage storage;
    final ScanMetrics metrics;
    final @Nullable ScanCache cache;
    final long scanNumber;

    public ScanContext(Storage storage, @Nullable ScanCache cache, ScanMetrics metrics) {
        this.storage = storage;
        this.cache = cache;
        this.metrics = metrics;
        this.scanNumber = cache == null ? 0 : cache.nextScan();
    }
}
