package dev.varve.internal.parquet.chunk;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.varve.internal.parquet.encode.DeltaEncoder;
import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.ByteBuilder;
import java.util.zip.CRC32;

/** The compressor and scratch space with which the columns of one file, in turn, make their pages. */
final class PageEncoder implements AutoCloseable {
    static final int PLAIN = 0;
    static final int RLE = 3;
    static final int DELTA_BINARY_PACKED = 5;
    static final int DELTA_LENGTH_BYTE_ARRAY = 6;
    static final int DELTA_BYTE_ARRAY = 7;
    static final int RLE_DICTIONARY = 8;
    static final int DATA_PAGE = 0;
    static final int DICTIONARY_PAGE = 2;

    private static final int ZSTD_LEVEL = 1;

    /** The page being made, before compression. */
    final ByteBuilder body = new ByteBuilder(1 << 16);

    final DeltaEncoder deltas = new DeltaEncoder();

    private final ByteBuilder compressed = new ByteBuilder(1 << 16);
    private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
    private final CRC32 checksum = new CRC32();
    private final long[][] numbers = {new long[0], new long[0]};

    /** One of two scratch arrays, with at least this length. */
    long[] numbers(int which, int length) {
        if (numbers[which].length < length) {
            numbers[which] = new long[length + length / 2];
        }
        return numbers[which];
    }

    /** Appends the body as a page, clears it, and returns the size that the page has uncompressed. */
    int finishPage(int pageType, int valueCount, int encoding, ByteBuilder out) {
        int room = Math.toIntExact(body.length() + (body.length() >> 7) + 128L);
        byte[] target = compressed.reserve(room);
        int length = zstd.compressByteArray(target, 0, room, body.array(), 0, body.length());
        checksum.reset();
        checksum.update(target, 0, length);

        int start = out.length();
        ThriftWriter header = new ThriftWriter(out).begin().intField(1, pageType);
        header.intField(2, body.length()).intField(3, length).intField(4, (int) checksum.getValue());
        header.begin(pageType == DATA_PAGE ? 5 : 7).intField(1, valueCount).intField(2, encoding);
        if (pageType == DATA_PAGE) {
            header.intField(3, RLE).intField(4, RLE);
        }
        header.end().end();
        int uncompressed = out.length() - start + body.length();
        out.append(target, 0, length);
        body.clear();
        return uncompressed;
    }

    @Override
    public void close() {
        zstd.close();
    }
}
