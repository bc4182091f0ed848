package dev.varve.internal.parquet.read.column;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.parquet.read.format.OffsetIndex;
import dev.varve.internal.parquet.read.format.RowGroup;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.ColumnCursor;
import dev.varve.internal.parquet.read.page.ColumnSlice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One morsel's access to a row group, which is cut into windows of rows that are the same for every scan. It holds a
 * cursor for each leaf in use and the latest window of each item, so nothing is decoded twice even without the cache.
 * A lazy column may come back to it later from another thread, which is why it is synchronized.
 */
public final class RowGroupReader {
    private final ParquetFile file;
    private final int groupIndex;
    private final RowGroup group;
    private final Map<Item, Recent> recent = new HashMap<>();
    private final Map<SchemaNode, LeafCursor> cursors = new HashMap<>();
    private long cacheHits;

    private static final class Recent {
        ScanCache.@Nullable Entry entry;
        int window = -1;

        @Nullable
        Object value;
    }

    public RowGroupReader(ParquetFile file, int groupIndex) {
        this.file = file;
        this.groupIndex = groupIndex;
        this.group = file.footer().rowGroups().get(groupIndex);
    }

    public ParquetFile file() {
        return file;
    }

    public RowGroup group() {
        return group;
    }

    /** An item of the whole row group. */
    public <T> T get(Item item, Supplier<Sized<T>> load) {
        return get(item, 0, load);
    }

    @SuppressWarnings("unchecked") // An item's kind fixes its type.
    synchronized <T> T get(Item item, int window, Supplier<Sized<T>> load) {
        Recent slot = recent.get(item);
        ScanCache cache = file.context.cache;
        if (slot == null) {
            slot = new Recent();
            recent.put(item, slot);
            if (cache != null) {
                Object key = List.of(file.identity, groupIndex, item);
                slot.entry = cache.find(key, item.kind.perWindow ? group.windowCount() : 1, file.context.scanNumber);
            }
        }
        if (slot.window != window) {
            ScanCache.Entry entry = slot.entry;
            Object value = entry == null ? null : entry.get(window);
            if (value == null) {
                Sized<T> loaded = load(load);
                value = cache == null || entry == null
                        ? loaded.value()
                        : cache.put(entry, window, loaded.value(), loaded.bytes(), file.context.scanNumber);
            } else if (item.kind.perWindow) {
                cacheHits++;
            }
            slot.value = value;
            slot.window = window;
        }
        return (T) requireNonNull(slot.value);
    }

    private <T> T load(Supplier<T> load) {
        try {
            return load.get();
        } catch (RuntimeException e) {
            cursors.clear();
            throw file.explain(e);
        }
    }

    /** Whether an item has been asked for yet. */
    public synchronized boolean hasSeen(Item item) {
        return recent.containsKey(item);
    }

    public Vector dictionary(SchemaNode leaf) {
        return get(
                new Item(Item.Kind.DICTIONARY, leaf),
                () -> Sized.of(ColumnCursor.readDictionary(file.pages, group.chunk(leaf), leaf, this::countPage)));
    }

    public @Nullable OffsetIndex offsetIndex(SchemaNode leaf) {
        return get(new Item(Item.Kind.OFFSET_INDEX, leaf), () -> {
                    OffsetIndex index = OffsetIndex.read(file.metadata(), group.chunk(leaf), group.rowCount());
                    return new Sized<>(Optional.ofNullable(index), index == null ? 0 : 12L * index.pageCount());
                })
                .orElse(null);
    }

    private void countPage(long bytes) {
        file.metrics().add(Counter.PAGES_READ, 1);
        file.metrics().add(Counter.PAGE_BYTES_READ, bytes);
    }

    synchronized ColumnSlice slice(SchemaNode leaf, int window) {
        LeafCursor cursor = cursors.get(leaf);
        if (cursor == null) {
            cursor = new LeafCursor(leaf);
            cursors.put(leaf, cursor);
        }
        return cursor.read(window);
    }

    /** Lets go of all buffers, which lazy columns that outlive the morsel would otherwise keep. */
    public synchronized void release() {
        recent.clear();
        cursors.clear();
        file.metrics().add(Counter.CACHE_HITS, cacheHits);
        cacheHits = 0;
    }

    private final class LeafCursor implements ColumnCursor.Shared {
        private final SchemaNode leaf;
        private final ColumnCursor cursor;
        private @Nullable ColumnSlice slice;
        private int sliceWindow;

        LeafCursor(SchemaNode leaf) {
            this.leaf = leaf;
            this.cursor = new ColumnCursor(file.pages, group, leaf, this);
        }

        ColumnSlice read(int window) {
            if (slice == null || sliceWindow != window) {
                slice = cursor.read(group.windowStart(window), group.windowSize(window));
                sliceWindow = window;
            }
            return slice;
        }

        @Override
        public Vector dictionary() {
            return RowGroupReader.this.dictionary(leaf);
        }

        @Override
        public @Nullable OffsetIndex offsetIndex() {
            return RowGroupReader.this.offsetIndex(leaf);
        }

        @Override
        public void pageRead(long bytes) {
            countPage(bytes);
        }
    }
}
