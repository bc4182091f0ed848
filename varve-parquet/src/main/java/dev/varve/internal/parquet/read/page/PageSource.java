package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.parquet.codec.Codec;
import dev.varve.internal.parquet.read.format.ByteSource;
import dev.varve.internal.parquet.read.format.ColumnChunk;
import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.parquet.read.format.PageHeader;
import java.io.IOException;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;

/** Reads the pages of one column chunk: their headers, and their bytes, checked and decompressed. */
final class PageSource {
    /** Enough for a header without statistics, so that reading one page usually brings the header of the next. */
    private static final int HEADER_BYTES = 128;

    private static final int MIN_READ_BYTES = 2048;

    private final ByteSource file;
    private final ColumnChunk chunk;
    private final LongConsumer pageRead;
    private final long end;
    private byte[] buffer = new byte[0];
    private long bufferStart;
    private int bufferLength;
    private byte[] expanded = new byte[0];

    PageSource(ByteSource file, ColumnChunk chunk, LongConsumer pageRead) {
        check(chunk.start() >= 0 && chunk.length() <= file.size() - chunk.start(), "a column lies beyond its end");
        if (!chunk.codec().isSupported()) {
            throw FormatException.unsupported("the codec " + chunk.codec());
        }
        this.file = file;
        this.chunk = chunk;
        this.pageRead = pageRead;
        this.end = chunk.start() + chunk.length();
    }

    boolean hasPageAt(long position) {
        return position < end;
    }

    /** A header does not state its own length, so a long one is found by reading more and trying again. */
    PageHeader header(long position) {
        check(position < end, "a column has fewer rows than its row group");
        for (long wanted = HEADER_BYTES; ; wanted *= 32) {
            int offset = fill(position, Math.min(wanted, end - position));
            try {
                PageHeader header = new PageHeader(buffer, offset, bufferLength);
                check(header.compressedBytes() <= end - position - header.headerBytes(), "a page overruns its column");
                return header;
            } catch (FormatException e) {
                if (e.isUnsupported() || wanted >= end - position) {
                    throw e;
                }
            }
        }
    }

    /** The stored bytes of the page whose header is at a position. They last until the next call. */
    PageInput body(long position, PageHeader header) {
        int offset = fill(position + header.headerBytes(), header.compressedBytes());
        if (header.checksum() >= 0) {
            CRC32 checksum = new CRC32();
            checksum.update(buffer, offset, header.compressedBytes());
            check(checksum.getValue() == header.checksum(), "a page does not match its checksum");
        }
        pageRead.accept((long) header.headerBytes() + header.compressedBytes());
        return new PageInput(buffer, offset, offset + header.compressedBytes());
    }

    /** What remains of a body, decompressed. It lasts until the next call. */
    PageInput expand(PageInput body, PageHeader header) {
        int length = body.remaining();
        int size = header.uncompressedBytes() - header.definitionBytes() - header.repetitionBytes();
        if (length == 0) {
            return body;
        }
        Codec codec = header.isCompressed() ? chunk.codec() : Codec.UNCOMPRESSED;
        check(size <= chunk.uncompressedBytes() && codec.canExpand(length, size), "a page claims an impossible size");
        expanded = PageInput.grow(expanded, size);
        try {
            codec.decompress(body.bytes, body.take(length), length, expanded, size);
        } catch (IOException e) {
            throw new FormatException("a page does not decompress as " + codec + " (" + e.getMessage() + ")");
        }
        return new PageInput(expanded, 0, size);
    }

    /** Makes the buffer hold a range, and returns where in it the range starts. */
    private int fill(long position, long length) {
        if (position < bufferStart || position + length > bufferStart + bufferLength) {
            long reach = Math.min(Math.max(length + HEADER_BYTES, MIN_READ_BYTES), end - position);
            bufferLength = 0;
            buffer = PageInput.grow(buffer, reach);
            file.read(position, buffer, 0, (int) reach);
            bufferStart = position;
            bufferLength = (int) reach;
        }
        return (int) (position - bufferStart);
    }
}
