package dev.varve.internal.parquet.read.column;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/** What a scan read and what it avoided, for EXPLAIN ANALYZE. Thread-safe. */
public final class ScanMetrics {
    public enum Counter {
        FILES_READ,
        FILES_SKIPPED,
        ROW_GROUPS_READ,
        ROW_GROUPS_SKIPPED,
        PAGES_READ,
        /** Pages of the predicate's columns that the page index ruled out. */
        PAGES_SKIPPED,
        /** Rows of the files opened that were ruled out by row group or by page. */
        ROWS_SKIPPED,
        /** The stored size of the pages read. */
        PAGE_BYTES_READ,
        /** Footers, page indexes and bloom filters. */
        METADATA_BYTES_READ,
        /** The size of all files, read or not. */
        TOTAL_BYTES,
        /** Batches of one column that came from the cache. */
        CACHE_HITS
    }

    /** Where a variant path's values came from. */
    public enum PathSource {
        TYPED_COLUMN,
        REMAINDER,
        ABSENT
    }

    private final Map<Counter, AtomicLong> counts = new EnumMap<>(Counter.class);
    private final Map<String, Set<PathSource>> paths = new TreeMap<>();

    public ScanMetrics() {
        for (Counter counter : Counter.values()) {
            counts.put(counter, new AtomicLong());
        }
    }

    public void add(Counter counter, long amount) {
        requireNonNull(counts.get(counter)).addAndGet(amount);
    }

    public long get(Counter counter) {
        return requireNonNull(counts.get(counter)).get();
    }

    public long bytesSkipped() {
        return Math.max(0, get(Counter.TOTAL_BYTES) - get(Counter.PAGE_BYTES_READ) - get(Counter.METADATA_BYTES_READ));
    }

    public synchronized void addPath(String path, PathSource source) {
        paths.computeIfAbsent(path, key -> new TreeSet<>()).add(source);
    }

    /** The sources, over all files, of each path asked for, such as {@code data:$.user.name}. */
    public synchronized Map<String, List<PathSource>> paths() {
        Map<String, List<PathSource>> copy = new TreeMap<>();
        paths.forEach((path, sources) -> copy.put(path, List.copyOf(sources)));
        return copy;
    }
}
