package dev.varve.internal.parquet.ingest;

import java.util.concurrent.atomic.AtomicLong;

/** Counters that a read updates and any thread may watch. */
public final class Progress {
    volatile boolean isComplete;
    final AtomicLong totalBytes = new AtomicLong();
    final AtomicLong bytes = new AtomicLong();
    final AtomicLong rows = new AtomicLong();
    final AtomicLong rejects = new AtomicLong();

    /** The size of the files as stored; a stream adds nothing. */
    public long totalBytes() {
        return totalBytes.get();
    }

    /** How much of that, or of a stream, has been read. */
    public long bytes() {
        return bytes.get();
    }

    public long rows() {
        return rows.get();
    }

    public long rejects() {
        return rejects.get();
    }

    /** Whether every input has been read to its end. */
    public boolean isComplete() {
        return isComplete;
    }
}
