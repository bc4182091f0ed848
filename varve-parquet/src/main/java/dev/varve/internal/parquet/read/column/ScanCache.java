package dev.varve.internal.parquet.read.column;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The one bounded cache of footers and decoded columns. Files never change, so nothing in it goes stale.
 *
 * <p>An entry holds all the windows of one column of one row group, and grows as they are read; a scan looks it up
 * once and then reads it without a lock. The least recently used entry goes first, but never for the scan that last
 * used it. A table larger than the cache therefore keeps part of itself cached instead of none.
 */
public final class ScanCache {
    /** A quarter of the heap, unless the system property {@code varve.cache.bytes} says otherwise. */
    public static final ScanCache SHARED =
            new ScanCache(Long.getLong("varve.cache.bytes", Runtime.getRuntime().maxMemory() / 4));

    private static final int ITEM_OVERHEAD_BYTES = 160;

    private final long capacityBytes;
    private final LinkedHashMap<Object, Entry> entries = new LinkedHashMap<>(256, 0.75f, true);
    private final AtomicLong scans = new AtomicLong();
    private long usedBytes;

    public ScanCache(long capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    static final class Entry {
        private final Object key;
        private final AtomicReferenceArray<@Nullable Object> items;
        private long bytes;
        private long lastScan;

        private Entry(Object key, int size) {
            this.key = key;
            this.items = new AtomicReferenceArray<>(size);
        }

        @Nullable
        Object get(int index) {
            return items.get(index);
        }
    }

    public synchronized void clear() {
        entries.clear();
        usedBytes = 0;
    }

    public synchronized long usedBytes() {
        return usedBytes;
    }

    long nextScan() {
        return scans.incrementAndGet();
    }

    /** The entry for a key. A new one joins the cache with its first item. */
    synchronized Entry find(Object key, int size, long scan) {
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = new Entry(key, size);
        }
        entry.lastScan = Math.max(entry.lastScan, scan);
        return entry;
    }

    /** Keeps an item if there is room. Returns the item to use, which is another thread's if that came first. */
    synchronized Object put(Entry found, int index, Object item, long itemBytes, long scan) {
        Entry entry = entries.getOrDefault(found.key, found);
        entry.lastScan = Math.max(entry.lastScan, scan);
        Object earlier = entry.get(index);
        if (earlier != null) {
            return earlier;
        }
        boolean known = entries.containsKey(entry.key);
        long bytes = itemBytes + ITEM_OVERHEAD_BYTES;
        long growth = known ? bytes : entry.bytes + bytes;
        if (growth <= capacityBytes && makeRoom(growth, scan)) {
            entries.put(entry.key, entry);
            entry.items.set(index, item);
            entry.bytes += bytes;
            usedBytes += growth;
        }
        return item;
    }

    private boolean makeRoom(long bytes, long scan) {
        Iterator<Entry> oldestFirst = entries.values().iterator();
        while (usedBytes + bytes > capacityBytes) {
            Entry victim = oldestFirst.next();
            if (victim.lastScan >= scan) {
                return false;
            }
            oldestFirst.remove();
            usedBytes -= victim.bytes;
        }
        return true;
    }
}
