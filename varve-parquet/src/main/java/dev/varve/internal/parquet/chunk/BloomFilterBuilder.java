package dev.varve.internal.parquet.chunk;

import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.BytesInterner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.XxHash;

/** Collects the values of one chunk after another, and sizes each chunk's split-block bloom filter to fit them. */
final class BloomFilterBuilder {
    private static final double FALSE_POSITIVE_RATE = 0.01;

    private final XxHash hash = new XxHash();
    private final ByteBuilder hashes = new ByteBuilder();

    void add(byte[] plain, int offset, int length) {
        hashes.appendLong(hash.hashByteBuffer(ByteBuffer.wrap(plain, offset, length)));
    }

    /** Writes the filter of the values added and those in the dictionary, and forgets them. */
    void writeTo(FileOutput out, BytesInterner dictionary) throws IOException {
        for (int id = 0; id < dictionary.size(); id++) {
            add(dictionary.array(), dictionary.start(id), dictionary.length(id));
        }
        int bits = BlockSplitBloomFilter.optimalNumOfBits(hashes.length() / Long.BYTES, FALSE_POSITIVE_RATE);
        BlockSplitBloomFilter filter = new BlockSplitBloomFilter(bits / Byte.SIZE, bits / Byte.SIZE * 2 + 64);
        for (int offset = 0; offset < hashes.length(); offset += Long.BYTES) {
            filter.insertHash(Bytes.getLong(hashes.array(), offset));
        }
        hashes.clear();
        ByteBuilder bytes = new ByteBuilder();
        ThriftWriter header = new ThriftWriter().begin().intField(1, filter.getBitsetSize());
        for (int id = 2; id <= 4; id++) {
            // Algorithm, hash and compression are unions, each with one member defined.
            header.begin(id).begin(1).end().end();
        }
        header.end().writeTo(bytes);
        ByteArrayOutputStream bitset = new ByteArrayOutputStream();
        filter.writeTo(bitset);
        bytes.append(bitset.toByteArray());
        out.write(bytes);
    }
}
