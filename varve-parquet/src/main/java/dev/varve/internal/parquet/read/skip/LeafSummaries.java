package dev.varve.internal.parquet.read.skip;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.Item;
import dev.varve.internal.parquet.read.column.RowGroupReader;
import dev.varve.internal.parquet.read.column.Sized;
import dev.varve.internal.parquet.read.format.BloomFilter;
import dev.varve.internal.parquet.read.format.ColumnChunk;
import dev.varve.internal.parquet.read.format.ColumnIndex;
import dev.varve.internal.parquet.read.format.OffsetIndex;
import dev.varve.internal.parquet.read.format.RowGroup;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.format.Statistics;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.variant.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Summaries of one leaf in one row group, in the leaf's own type: of the whole chunk, and of each window. */
final class LeafSummaries {
    private static final int FILTER_BITS_PER_ENTRY = 64;
    private static final int MAX_FILTER_BITS = 1 << 24;
    private static final int SUMMARY_BYTES = 160;

    private final RowGroupReader reader;
    private final SchemaNode leaf;
    private final ColumnChunk chunk;
    private final DataType type;

    LeafSummaries(RowGroupReader reader, SchemaNode leaf) {
        this.reader = reader;
        this.leaf = leaf;
        this.chunk = reader.group().chunk(leaf);
        this.type = LeafTypes.typeOf(leaf);
    }

    SchemaNode leaf() {
        return leaf;
    }

    DataType type() {
        return type;
    }

    Summary ofChunk() {
        return chunk.hasNoValues() ? Summary.ONLY_NULLS : summarize(chunk.statistics());
    }

    private Summary summarize(Statistics statistics) {
        return Summary.between(
                bound(statistics.min()),
                bound(statistics.max()),
                statistics.nullCount() != 0 || leaf.repetitionLevel() > 0,
                type.isFloating() && statistics.nanCount() != 0);
    }

    /** A shortened string need not be valid UTF-8, so it stays bytes. */
    private @Nullable Object bound(byte @Nullable [] plain) {
        Vector value = LeafTypes.bound(plain, leaf);
        return value == null ? null : Values.get(value, 0, type == Primitive.STRING ? Primitive.BINARY : type);
    }

    /** One summary for each window, or none if the chunk has no page index. */
    List<Summary> ofWindows() {
        return reader.get(new Item(Item.Kind.PAGE_SUMMARIES, leaf), () -> {
            OffsetIndex offsets = chunk.hasNoValues() ? null : reader.offsetIndex(leaf);
            ColumnIndex index =
                    offsets == null ? null : ColumnIndex.read(reader.file().metadata(), chunk, offsets.pageCount());
            List<Summary> windows = offsets == null || index == null ? List.of() : summarize(offsets, index);
            return new Sized<>(windows, (long) SUMMARY_BYTES * windows.size());
        });
    }

    private List<Summary> summarize(OffsetIndex offsets, ColumnIndex index) {
        Summary[] pages = new Summary[offsets.pageCount()];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = index.onlyNulls()[page]
                    ? Summary.ONLY_NULLS
                    : summarize(index.pages().get(page));
        }
        RowGroup group = reader.group();
        List<Summary> windows = new ArrayList<>();
        for (int window = 0; window < group.windowCount(); window++) {
            int end = group.windowStart(window) + group.windowSize(window);
            int page = offsets.pageOf(group.windowStart(window));
            Summary summary = pages[page];
            while (++page < pages.length && offsets.firstRows()[page] < end) {
                summary = summary.union(pages[page]);
            }
            windows.add(summary);
        }
        return windows;
    }

    /** Tests a Long or the bytes of a string against the dictionary, if that is complete, or else a bloom filter. */
    boolean mayContain(Object value) {
        if (leaf.legacyCalendar() != null) {
            return true;
        }
        if (chunk.onlyDictionaryPages()) {
            long[] bits = reader.get(new Item(Item.Kind.DICTIONARY_FILTER, leaf), this::hashDictionary);
            int hash = value instanceof byte[] bytes ? Bytes.hash(bytes, 0, bytes.length) : Bytes.hash((Long) value);
            return ((bits[(hash >>> 6) & (bits.length - 1)] >>> hash) & 1) != 0;
        }
        Optional<BloomFilter> filter = reader.get(new Item(Item.Kind.BLOOM_FILTER, leaf), () -> {
            BloomFilter read = BloomFilter.read(reader.file().metadata(), chunk);
            return new Sized<>(Optional.ofNullable(read), read == null ? 0 : read.sizeInBytes());
        });
        return filter.isEmpty() || filter.get().mayContain(plain(value));
    }

    private byte[] plain(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        byte[] littleEndian = new byte[Long.BYTES];
        Bytes.putLong(littleEndian, 0, (Long) value);
        return Arrays.copyOf(littleEndian, leaf.valueBytes());
    }

    private Sized<long[]> hashDictionary() {
        Vector entries = reader.dictionary(leaf);
        long wanted = Math.min(MAX_FILTER_BITS, (entries.size() + 4L) * FILTER_BITS_PER_ENTRY);
        long[] bits = new long[Integer.highestOneBit((int) (wanted / Long.SIZE))];
        for (int i = 0; i < entries.size(); i++) {
            int hash = entries instanceof BytesVector bytes
                    ? Bytes.hash(bytes.data(), bytes.start(i), bytes.length(i))
                    : Bytes.hash(entries.asLongs().get(i));
            bits[(hash >>> 6) & (bits.length - 1)] |= 1L << hash;
        }
        return new Sized<>(bits, (long) Long.BYTES * bits.length);
    }
}
