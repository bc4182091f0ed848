package dev.varve.internal.parquet.chunk;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.encode.Packing;
import dev.varve.internal.parquet.encode.RunLengthEncoder;
import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.BytesInterner;
import dev.varve.internal.variant.Inline;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of values. Pages end only where stripes do; a column with little in it lets a page span several.
 *
 * <p>Each chunk starts with a dictionary, and gives it up once the values show that it does not pay.
 */
public abstract class Leaf extends Node {
    private static final int FULL_PAGE_BYTES = 256 << 10;
    private static final int MAX_PAGE_BYTES = 2 << 20;
    private static final int SMALL_PAGE_BYTES = 4 << 10;
    private static final int PAGE_ROWS = 16_384;
    private static final int SMALL_PAGE_ROWS = 65_536;
    private static final int MAX_DICTIONARY_BYTES = 1 << 20;
    private static final int VALUES_TO_JUDGE_DICTIONARY = 1024;
    private static final int BYTES_TO_JUDGE_DICTIONARY = 512 << 10;

    final LeafType type;
    final BytesInterner dictionary = new BytesInterner();
    /** Whether the page being collected is made of ids in the dictionary. */
    boolean usesDictionary;
    /** The values in that page: numbers, ids, or where each byte string ends. */
    long[] values = new long[0];

    int valueCount;

    private final ByteBuilder definitions = new ByteBuilder(0);
    private final ByteBuilder repetitions = new ByteBuilder(0);
    private int entryCount;
    private int rowCount;
    private List<byte[]> path = List.of();
    private final ChunkBuffer chunk;
    private long presentInFile;
    private Bounds fileBounds = Bounds.EMPTY;

    Leaf(String name, boolean optional, DataType dataType) {
        super(name, optional);
        type = LeafType.of(dataType);
        chunk = new ChunkBuffer(type);
        usesDictionary = type.physical() != LeafType.BOOLEANS;
    }

    @Inline
    final void append(int slot, long value) {
        mark(slot);
        if (valueCount == values.length) {
            reserveValues(1);
        }
        values[valueCount++] = value;
    }

    private void reserveValues(int count) {
        if (values.length - valueCount < count) {
            values = Arrays.copyOf(values, Math.max(16, 2 * (valueCount + count)));
        }
    }

    /** The share of distinct values above which a dictionary does not pay; 1 keeps it whatever it holds. */
    abstract double maxDistinctShare();

    /** Whether this is the {@code value} column of a variant or of a part of one. */
    boolean holdsVariants() {
        return false;
    }

    /** The plain size of the values in the page. */
    abstract int valueBytes();

    /** Called when a stripe has added this many values, before the dictionary is judged. */
    void valuesAdded(int count) {}

    /** Turns the page's ids back into values. */
    abstract void decodeIds();

    /** The bounds of a page that has values. */
    abstract Bounds bounds();

    /** Appends the values of a page without ids, and returns their encoding. */
    abstract int encodeValues(PageEncoder encoder);

    /** Appends the dictionary's entries in the plain encoding. */
    void encodeDictionary(ByteBuilder out) {
        out.append(dictionary.array(), 0, dictionary.totalLength());
    }

    /** Has the chunks carry a bloom filter, unless their dictionary already lists every value. */
    public final void addBloomFilter() {
        chunk.bloomFilter = new BloomFilterBuilder();
    }

    /** Adds the values of a page without ids. */
    abstract void addValuesTo(BloomFilterBuilder filter);

    @Override
    final void endStripe(Levels parent, int rows, PageEncoder encoder) {
        Levels own = optional ? parent.optionalChild(presentCount) : parent;
        own.appendDefinitions(slots, optional ? presentCount : 0, definitions);
        own.appendRepetitions(repetitions);
        entryCount += own.count();
        rowCount += rows;
        valuesAdded(presentCount);
        presentCount = 0;
        if (chunk.valueCount() + valueCount >= VALUES_TO_JUDGE_DICTIONARY
                || dictionary.totalLength() >= BYTES_TO_JUDGE_DICTIONARY) {
            judgeDictionary(encoder);
        }
        int bytes = pageBytes();
        boolean isDue =
                bytes >= FULL_PAGE_BYTES || rowCount >= (bytes >= SMALL_PAGE_BYTES ? PAGE_ROWS : SMALL_PAGE_ROWS);
        // A reader's batch that lies within one page need not be joined from two.
        boolean endsBatch = (chunk.rowCount() + rowCount) % Batch.TARGET_ROWS == 0;
        if (endsBatch ? isDue : bytes >= MAX_PAGE_BYTES) {
            judgeDictionary(encoder);
            endPage(encoder);
        }
    }

    private int pageBytes() {
        return definitions.length() + repetitions.length() + (usesDictionary ? 2 * valueCount : valueBytes());
    }

    private void judgeDictionary(PageEncoder encoder) {
        if (!usesDictionary || maxDistinctShare() == 1) {
            return;
        }
        boolean isFirstPage = chunk.valueCount() == 0;
        double share = (double) dictionary.size() / (chunk.valueCount() + valueCount);
        // A sparse column has not yet had the chance to repeat itself.
        boolean hasEvidence = chunk.valueCount() + valueCount >= VALUES_TO_JUDGE_DICTIONARY / 16;
        if ((hasEvidence && share > maxDistinctShare()) || dictionary.totalLength() > MAX_DICTIONARY_BYTES) {
            if (isFirstPage && share > maxDistinctShare()) {
                decodeIds();
                dictionary.clear();
            } else {
                endPage(encoder);
            }
            usesDictionary = false;
        }
    }

    private void endPage(PageEncoder encoder) {
        if (rowCount == 0) {
            return;
        }
        encoder.holdsVariants = holdsVariants();
        appendLevels(repetitions, encoder.body);
        appendLevels(definitions, encoder.body);
        encoder.endLevels(entryCount);
        Bounds bounds = valueCount == 0 ? Bounds.EMPTY : bounds();
        if (chunk.bloomFilter != null && !usesDictionary) {
            addValuesTo(chunk.bloomFilter);
        }
        chunk.addPage(encoder, encodePage(encoder), rowCount, entryCount, valueCount, bounds);
        fileBounds = fileBounds.union(bounds, type);
        presentInFile += valueCount;
        rowCount = 0;
        entryCount = 0;
        valueCount = 0;
    }

    private static void appendLevels(ByteBuilder levels, ByteBuilder body) {
        if (levels.length() > 0) {
            body.appendInt(levels.length());
            body.append(levels);
            levels.clear();
        }
    }

    private int encodePage(PageEncoder encoder) {
        if (valueCount == 0 && (!usesDictionary || dictionary.size() == 0)) {
            return PageEncoder.PLAIN;
        } else if (!usesDictionary) {
            return encodeValues(encoder);
        }
        int width = idWidth();
        reserveValues(Byte.SIZE);
        encoder.body.appendByte(width);
        RunLengthEncoder.encodeIds(encoder.body, values, valueCount, width);
        return PageEncoder.RLE_DICTIONARY;
    }

    /** Widths that line up with bytes let the compressor see how skewed the ids are, which is worth some padding. */
    private int idWidth() {
        int needed = Math.max(1, Packing.bitWidth(dictionary.size() - 1));
        if (needed <= Byte.SIZE) {
            return Integer.highestOneBit(2 * needed - 1);
        }
        int sampled = Math.min(valueCount, 256);
        int small = 0;
        for (int i = 0; i < sampled; i++) {
            small += values[i] >>> Byte.SIZE == 0 ? 1 : 0;
        }
        return needed < Short.SIZE && needed > 11 && small * 4 > sampled * 3 ? Short.SIZE : needed;
    }

    /** Writes the chunk and starts the next. */
    ChunkMetadata endChunk(PageEncoder encoder, FileOutput out) throws IOException {
        judgeDictionary(encoder);
        endPage(encoder);
        if (dictionary.size() > 0) {
            encoder.holdsVariants = holdsVariants();
            encodeDictionary(encoder.body);
        }
        ChunkMetadata metadata = chunk.writeTo(out, path, encoder, dictionary, !usesDictionary);
        dictionary.clear();
        usesDictionary = type.physical() != LeafType.BOOLEANS;
        return metadata;
    }

    final long bufferedBytes() {
        return (long) chunk.length() + dictionary.totalLength() + pageBytes();
    }

    public final DataType dataType() {
        return type.type();
    }

    /** The number of values in the chunks written so far. */
    public final long presentInFile() {
        return presentInFile;
    }

    /** A lower bound of those values as a Long, Double, BigDecimal, String or byte[]; null if there is none. */
    public final @Nullable Object lowerBound() {
        return fileBounds.isKnown() ? type.toObject(fileBounds.min()) : null;
    }

    public final @Nullable Object upperBound() {
        return fileBounds.isKnown() ? type.toObject(fileBounds.max()) : null;
    }

    @Override
    final void collectLeaves(List<byte[]> parentPath, List<Leaf> leaves) {
        path = extend(parentPath, name);
        leaves.add(this);
    }

    @Override
    final int schemaSize() {
        return 1;
    }

    @Override
    final void writeSchema(ThriftWriter out) {
        type.writeSchema(out, this);
    }
}
