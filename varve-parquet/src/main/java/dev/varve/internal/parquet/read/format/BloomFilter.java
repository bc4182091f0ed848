package dev.varve.internal.parquet.read.format;

import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** A column chunk's split-block bloom filter. */
public final class BloomFilter {
    private static final int MAX_HEADER_BYTES = 64;

    private final BlockSplitBloomFilter filter;

    private BloomFilter(byte[] bits) {
        filter = new BlockSplitBloomFilter(bits);
    }

    /** Returns null if the chunk has none, or one of an unknown kind. */
    public static @Nullable BloomFilter read(ByteSource file, ColumnChunk chunk) {
        long offset = chunk.bloomFilterOffset();
        if (offset == 0) {
            return null;
        }
        byte[] header = file.read(offset, (int) Math.min(MAX_HEADER_BYTES, file.size() - offset));
        ThriftReader in = new ThriftReader(header, 0, header.length);
        int length = 0;
        boolean known = true;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            if (id == 1) {
                length = in.readInt();
            } else if (id <= 4) {
                // Algorithm, hash and compression are unions, of which only the first member is defined.
                for (int member = in.nextField(0); member != 0; member = in.nextField(member)) {
                    known &= member == 1;
                    in.skipField();
                }
            } else {
                in.skipField();
            }
        }
        FormatException.check(length > 0 && length % 32 == 0, "a bloom filter has a bad length");
        return known ? new BloomFilter(file.read(offset + in.position(), length)) : null;
    }

    /** Whether a value, in its plain encoding without a length, may be in the chunk. */
    public synchronized boolean mayContain(byte[] value) {
        return filter.findHash(filter.hash(Binary.fromConstantByteArray(value)));
    }

    public int sizeInBytes() {
        return filter.getBitsetSize();
    }
}
