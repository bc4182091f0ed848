package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.variant.Bytes;

/**
 * Integers stored as bit-packed differences.
 *
 * <pre>
 * header: values per block, miniblocks per block, count, first value
 * block:  least difference, a bit width per miniblock, the miniblocks
 * </pre>
 */
final class DeltaDecoder {
    private DeltaDecoder() {}

    /** Leaves the input just past the last miniblock. Sums wrap, as they do in the writer. */
    static void decode(PageInput in, long[] target, int count) {
        long blockSize = in.readVarint();
        long miniblocks = in.readVarint();
        check(
                miniblocks > 0 && blockSize >= miniblocks && blockSize / miniblocks % 8 == 0 && blockSize < 1 << 30,
                "a page has a bad block size");
        check(in.readVarint() == count, "a page's levels and values differ in number");
        int miniblockSize = (int) (blockSize / miniblocks);
        long first = in.readZigzag();
        if (count == 0) {
            return;
        }
        target[0] = first;
        int done = 1;
        while (done < count) {
            long least = in.readZigzag();
            int widths = in.take(miniblocks);
            for (int i = 0; i < miniblocks && done < count; i++) {
                int width = in.bytes[widths + i] & 0xFF;
                check(width <= Long.SIZE, "a page has a bad bit width");
                int length = Math.min(miniblockSize, count - done);
                long needed = ((long) length * width + 7) / 8;
                int start = in.take(Math.max(needed, Math.min((long) miniblockSize / 8 * width, in.remaining())));
                accumulate(in.bytes, start, width, least, target, done, length);
                done += length;
            }
        }
    }

    private static void accumulate(
            byte[] bytes, int start, int width, long least, long[] target, int offset, int count) {
        long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
        long bit = (long) start * Byte.SIZE;
        long value = target[offset - 1];
        for (int i = offset; i < offset + count; i++, bit += width) {
            int position = (int) (bit >>> 3);
            int shift = (int) (bit & 7);
            long bits = Bytes.getLong(bytes, position) >>> shift;
            if (width > 56 && shift > 0) {
                bits |= (long) bytes[position + 8] << (Long.SIZE - shift);
            }
            value += least + (bits & mask);
            target[i] = value;
        }
    }
}
