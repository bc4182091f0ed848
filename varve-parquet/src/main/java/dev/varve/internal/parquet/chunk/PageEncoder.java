package dev.varve.internal.parquet.chunk;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.varve.internal.parquet.encode.DeltaEncoder;
import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.BytesInterner;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The compressor and scratch space with which the columns of one file, in turn, make their pages.
 *
 * <p>Levels, lengths and text have different statistics, so each <i>section</i> of a page is a zstd frame of its own.
 */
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
    /** Unshredded values are long, and repeat parts of each other from further back than level 1 looks. */
    private static final int VARIANT_ZSTD_LEVEL = 3;

    /** For the levels of sparse columns, which are short and shared by many pages. */
    private static final int THOROUGH_ZSTD_LEVEL = 14;

    private static final int SPARSE_ENTRIES_PER_BYTE = 16;
    private static final int MIN_SECTION_BYTES = 192;

    /** The page being made, before compression. */
    final ByteBuilder body = new ByteBuilder(1 << 16);

    final DeltaEncoder deltas = new DeltaEncoder();
    final ThriftWriter thrift = new ThriftWriter();

    /** Whether the page being made is of a variant's {@code value} column. */
    boolean holdsVariants;

    final PageArena pages = new PageArena();

    /** The encoded levels of the stripe that is ending. */
    final ByteBuilder stripeLevels = new ByteBuilder();

    private final ByteBuilder headerBytes = new ByteBuilder();
    private final ByteBuilder compressed = new ByteBuilder(1 << 16);
    private final ZstdCompressCtx zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL);
    private final ZstdCompressCtx thorough = new ZstdCompressCtx().setLevel(THOROUGH_ZSTD_LEVEL);
    private final ZstdCompressCtx variants = new ZstdCompressCtx().setLevel(VARIANT_ZSTD_LEVEL);
    private final BytesInterner levels = new BytesInterner();
    private final List<byte[]> levelFrames = new ArrayList<>();
    private int sectionStart;
    private final CRC32 checksum = new CRC32();
    private final long[][] numbers = {new long[0], new long[0]};

    /** One of two scratch arrays, with at least this length. */
    long[] numbers(int which, int length) {
        if (numbers[which].length < length) {
            numbers[which] = new long[length + length / 2];
        }
        return numbers[which];
    }

    /** Compresses the body, which so far holds only levels. Siblings often have the same, so the result is kept. */
    void endLevels(int entryCount) {
        if (body.length() < MIN_SECTION_BYTES) {
            return;
        }
        int known = levels.size();
        int id = levels.intern(body.array(), 0, body.length());
        if (id == known) {
            boolean isSparse = body.length() < entryCount / SPARSE_ENTRIES_PER_BYTE;
            compress(isSparse ? thorough : zstd);
            levelFrames.add(compressed.toByteArray());
        } else {
            compressed.append(levelFrames.get(id));
        }
        sectionStart = body.length();
    }

    void forgetLevels() {
        levels.clear();
        levelFrames.clear();
        stripeLevels.clear();
    }

    /** Ends the current section, unless it is too short to repay a frame. */
    void endSectionIfLong() {
        if (body.length() - sectionStart >= MIN_SECTION_BYTES) {
            endSection();
        }
    }

    private void endSection() {
        if (body.length() > sectionStart || sectionStart == 0) {
            compress(holdsVariants ? variants : zstd);
            sectionStart = body.length();
        }
    }

    private void compress(ZstdCompressCtx context) {
        int length = body.length() - sectionStart;
        int room = Math.toIntExact(length + (length >> 7) + 128L);
        byte[] target = compressed.reserve(room);
        int written = context.compressByteArray(target, compressed.length(), room, body.array(), sectionStart, length);
        compressed.setLength(compressed.length() + written);
    }

    /** Appends the body to {@link #pages} as a page, clears it, and returns the size that the page has uncompressed. */
    int finishPage(int pageType, int valueCount, int encoding) {
        endSection();
        byte[] target = compressed.array();
        int length = compressed.length();
        checksum.reset();
        checksum.update(target, 0, length);

        ThriftWriter header = thrift.begin().intField(1, pageType);
        header.intField(2, body.length()).intField(3, length).intField(4, (int) checksum.getValue());
        header.begin(pageType == DATA_PAGE ? 5 : 7).intField(1, valueCount).intField(2, encoding);
        if (pageType == DATA_PAGE) {
            header.intField(3, RLE).intField(4, RLE);
        }
        header.end().end().writeTo(headerBytes);
        int uncompressed = headerBytes.length() + body.length();
        pages.append(headerBytes);
        pages.append(compressed);
        headerBytes.clear();
        body.clear();
        compressed.clear();
        sectionStart = 0;
        return uncompressed;
    }

    @Override
    public void close() {
        zstd.close();
        variants.close();
        thorough.close();
    }
}
