package dev.varve.internal.sql.runtime;

import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** What one operator did, for EXPLAIN ANALYZE. */
public final class Counters {
    public final LongAdder rows = new LongAdder();

    /** Summed over threads, and including the operator's inputs. */
    public final LongAdder nanos = new LongAdder();

    public final LongAdder spilledBytes = new LongAdder();

    /** Further lines, such as what a scan read and skipped. */
    public volatile Supplier<List<String>> details = List::of;
}
