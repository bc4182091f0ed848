package dev.varve.internal.parquet.chunk;

import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.BytesInterner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The finished pages of one column in the current row group. */
final class ChunkBuffer {
    private static final int ZSTD = 6;

    private record Page(long arenaStart, int offset, int length, int firstRow, int nullCount, Bounds bounds) {}

    @Nullable
    BloomFilterBuilder bloomFilter;

    private final LeafType type;
    private final List<Page> pages = new ArrayList<>();
    private final int[] pagesByEncoding = new int[PageEncoder.RLE_DICTIONARY + 1];
    private int length;
    private int rowCount;
    private long entryCount;
    private long valueCount;
    private long uncompressedBytes;
    private Bounds bounds = Bounds.EMPTY;

    ChunkBuffer(LeafType type) {
        this.type = type;
    }

    long valueCount() {
        return valueCount;
    }

    int rowCount() {
        return rowCount;
    }

    int length() {
        return length;
    }

    /** Adds the page that is in the encoder's body. */
    void addPage(PageEncoder encoder, int encoding, int rows, int entries, int values, Bounds pageBounds) {
        long start = encoder.pages.length();
        uncompressedBytes += encoder.finishPage(PageEncoder.DATA_PAGE, entries, encoding);
        int pageLength = (int) (encoder.pages.length() - start);
        pages.add(new Page(start, length, pageLength, rowCount, entries - values, pageBounds));
        length += pageLength;
        pagesByEncoding[encoding]++;
        rowCount += rows;
        entryCount += entries;
        valueCount += values;
        bounds = bounds.union(pageBounds, type);
    }

    /** Writes the dictionary page, which is in the encoder's body if there is one, and the data pages. */
    ChunkMetadata writeTo(
            FileOutput out, List<byte[]> path, PageEncoder encoder, BytesInterner dictionary, boolean hasPlainValues)
            throws IOException {
        long start = out.position();
        ByteBuilder scratch = new ByteBuilder(256);
        if (dictionary.size() > 0) {
            long from = encoder.pages.length();
            uncompressedBytes += encoder.finishPage(PageEncoder.DICTIONARY_PAGE, dictionary.size(), PageEncoder.PLAIN);
            encoder.pages.copyTo(out, from, encoder.pages.length());
        }
        long dataStart = out.position();
        for (Page page : pages) {
            encoder.pages.copyTo(out, page.arenaStart, page.arenaStart + page.length);
        }
        long end = out.position();

        ThriftWriter metadata = encoder.thrift.begin();
        writeColumnMetadata(metadata, path, start, dataStart);
        if (bloomFilter != null && hasPlainValues && valueCount > 0 && type.physical() != LeafType.BOOLEANS) {
            bloomFilter.writeTo(out, dictionary);
            metadata.longField(14, end).intField(15, (int) (out.position() - end));
        }
        metadata.end().writeTo(scratch);

        int columnIndexStart = out.columnIndexes.length();
        int offsetIndexStart = out.offsetIndexes.length();
        if (needsColumnIndex()) {
            writeColumnIndex(encoder.thrift);
            encoder.thrift.writeTo(out.columnIndexes);
        }
        writeOffsetIndex(encoder.thrift, dataStart);
        encoder.thrift.writeTo(out.offsetIndexes);
        ChunkMetadata result = new ChunkMetadata(
                scratch.toByteArray(),
                uncompressedBytes,
                end - start,
                columnIndexStart,
                out.columnIndexes.length() - columnIndexStart,
                offsetIndexStart,
                out.offsetIndexes.length() - offsetIndexStart);
        clear();
        return result;
    }

    private void writeColumnMetadata(ThriftWriter out, List<byte[]> path, long start, long dataStart) {
        boolean hasDictionary = dataStart > start;
        int dataEncodings = 0;
        for (int encoding = 0; encoding < pagesByEncoding.length; encoding++) {
            dataEncodings |= Math.min(1, pagesByEncoding[encoding]) << encoding;
        }
        int encodings = dataEncodings | 1 << PageEncoder.RLE | (hasDictionary ? 1 << PageEncoder.PLAIN : 0);
        out.intField(1, type.physical()).list(2, ThriftWriter.INT, Integer.bitCount(encodings));
        for (int rest = encodings; rest != 0; rest &= rest - 1) {
            out.number(Integer.numberOfTrailingZeros(rest));
        }
        out.list(3, ThriftWriter.BINARY, path.size());
        for (byte[] name : path) {
            out.binary(name);
        }
        out.intField(4, ZSTD).longField(5, entryCount).longField(6, uncompressedBytes);
        out.longField(7, dataStart - start + length).longField(9, dataStart);
        if (hasDictionary) {
            out.longField(11, start);
        }
        out.begin(12).longField(3, entryCount - valueCount);
        if (bounds.isKnown()) {
            out.binaryField(5, bounds.max()).binaryField(6, bounds.min());
            out.booleanField(7, bounds.exact()).booleanField(8, bounds.exact());
        }
        out.end().list(13, ThriftWriter.STRUCT, Integer.bitCount(dataEncodings) + (hasDictionary ? 1 : 0));
        if (hasDictionary) {
            writePageCount(out, PageEncoder.DICTIONARY_PAGE, PageEncoder.PLAIN, 1);
        }
        for (int rest = dataEncodings; rest != 0; rest &= rest - 1) {
            int encoding = Integer.numberOfTrailingZeros(rest);
            writePageCount(out, PageEncoder.DATA_PAGE, encoding, pagesByEncoding[encoding]);
        }
    }

    private static void writePageCount(ThriftWriter out, int pageType, int encoding, int count) {
        out.begin()
                .intField(1, pageType)
                .intField(2, encoding)
                .intField(3, count)
                .end();
    }

    /** With one page or no value, the chunk's statistics say it all. */
    private boolean needsColumnIndex() {
        return pages.size() > 1 && valueCount > 0 && !bounds.is(Bounds.UNKNOWN);
    }

    private void writeColumnIndex(ThriftWriter out) {
        out.begin().list(1, ThriftWriter.BOOLEAN, pages.size());
        for (Page page : pages) {
            out.bool(page.bounds.is(Bounds.EMPTY));
        }
        out.list(2, ThriftWriter.BINARY, pages.size());
        for (Page page : pages) {
            out.binary(page.bounds.min());
        }
        out.list(3, ThriftWriter.BINARY, pages.size());
        for (Page page : pages) {
            out.binary(page.bounds.max());
        }
        out.intField(4, 0).list(5, ThriftWriter.LONG, pages.size());
        for (Page page : pages) {
            out.number(page.nullCount);
        }
        out.end();
    }

    private void writeOffsetIndex(ThriftWriter out, long dataStart) {
        out.begin().list(1, ThriftWriter.STRUCT, pages.size());
        for (Page page : pages) {
            out.begin().longField(1, dataStart + page.offset).intField(2, page.length);
            out.longField(3, page.firstRow).end();
        }
        out.end();
    }

    private void clear() {
        length = 0;
        pages.clear();
        Arrays.fill(pagesByEncoding, 0);
        rowCount = 0;
        entryCount = 0;
        valueCount = 0;
        uncompressedBytes = 0;
        bounds = Bounds.EMPTY;
    }
}
