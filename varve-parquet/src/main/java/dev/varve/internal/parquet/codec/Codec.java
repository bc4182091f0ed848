package dev.varve.internal.parquet.codec;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/** Parquet's codecs, in the order of their numbers in the format. Each loads its library on first use. */
public enum Codec {
    UNCOMPRESSED(1),
    SNAPPY(32),
    GZIP(1032),
    LZO(0),
    BROTLI(0),
    /** Blocks in Hadoop's framing or, from some writers, a bare block. */
    LZ4(255),
    ZSTD(32768),
    LZ4_RAW(255);

    private final int maxRatio;

    Codec(int maxRatio) {
        this.maxRatio = maxRatio;
    }

    public boolean isSupported() {
        return maxRatio > 0;
    }

    /** Whether the codec can expand that much at all, which is worth asking before allocating the target. */
    public boolean canExpand(int compressedBytes, int uncompressedBytes) {
        return uncompressedBytes <= (long) compressedBytes * maxRatio;
    }

    /**
     * Fills the first {@code size} bytes of {@code target}.
     *
     * @throws IOException if the source is damaged or does not expand to exactly that size
     */
    public void decompress(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
        long produced = switch (this) {
            case UNCOMPRESSED -> {
                System.arraycopy(source, offset, target, 0, Math.min(length, size));
                yield length;
            }
            case SNAPPY -> SnappyBlocks.decompress(source, offset, length, target, size);
            case GZIP -> gunzip(source, offset, length, target, size);
            case LZ4 -> Lz4Blocks.decompressFramed(source, offset, length, target, size);
            case LZ4_RAW -> Lz4Blocks.decompress(source, offset, length, target, 0, size);
            case ZSTD -> ZstdFrames.decompress(source, offset, length, target, size);
            case LZO, BROTLI -> throw new IOException("the codec is not supported");
        };
        if (produced != size) {
            throw new IOException("it expands to " + produced + " bytes, not " + size);
        }
    }

    private static long gunzip(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(source, offset, length), 1 << 16)) {
            long produced = in.readNBytes(target, 0, size);
            return in.read() < 0 ? produced : produced + 1;
        }
    }

    private static final class ZstdFrames {
        /** Making a context costs as much as a small page does. There are never more than threads have used at once. */
        private static final Deque<ZstdDecompressCtx> IDLE = new ConcurrentLinkedDeque<>();

        static long decompress(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
            ZstdDecompressCtx idle = IDLE.poll();
            ZstdDecompressCtx context = idle != null ? idle : new ZstdDecompressCtx();
            try {
                return context.decompressByteArray(target, 0, size, source, offset, length);
            } catch (ZstdException e) {
                throw new IOException(e.getMessage(), e);
            } finally {
                IDLE.push(context);
            }
        }
    }

    private static final class SnappyBlocks {
        static long decompress(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
            // The native code trusts the length that the block declares.
            int declared = Snappy.uncompressedLength(source, offset, length);
            return declared == size ? Snappy.uncompress(source, offset, length, target, 0) : declared;
        }
    }

    private static final class Lz4Blocks {
        private static final int FRAME_HEADER_BYTES = 8;

        static int decompress(byte[] source, int offset, int length, byte[] target, int targetOffset, int size)
                throws IOException {
            try {
                return LZ4Factory.safeInstance()
                        .safeDecompressor()
                        .decompress(source, offset, length, target, targetOffset, size);
            } catch (LZ4Exception e) {
                throw new IOException(e.getMessage(), e);
            }
        }

        /** A frame is its expanded size and its stored size, both big-endian, and then one block. */
        static int decompressFramed(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
            ByteBuffer frames = ByteBuffer.wrap(source, offset, length);
            int produced = 0;
            while (frames.remaining() >= FRAME_HEADER_BYTES) {
                int expanded = frames.getInt();
                int stored = frames.getInt();
                if (expanded < 0 || expanded > size - produced || stored < 0 || stored > frames.remaining()) {
                    break;
                }
                produced += decompress(source, frames.position(), stored, target, produced, expanded);
                frames.position(frames.position() + stored);
            }
            return produced == size ? size : decompress(source, offset, length, target, 0, size);
        }
    }
}
