package dev.varve.internal.parquet.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * Gzip that accounts for all of its input. The JDK's stream ends quietly at a later member whose header is damaged or
 * cut off, and so drops the rest of the file. Only padding with zeros may follow the last member here.
 */
final class WholeGzipStream extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final Compressed compressed;
    /** The offset at which the inflater's input ends. */
    private long inflaterEnd;

    WholeGzipStream(InputStream in, int bufferBytes) throws IOException {
        super(new Compressed(in), bufferBytes);
        compressed = (Compressed) this.in;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        inflaterEnd = compressed.position;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = super.read(target, offset, length);
        if (count < 0) {
            long end = inflaterEnd - inf.getRemaining() + TRAILER_BYTES;
            if (compressed.contentEnd <= end) {
                compressed.transferTo(OutputStream.nullOutputStream());
            }
            if (compressed.contentEnd > end) {
                throw new ZipException("its gzip data is damaged or cut off after byte " + end);
            }
        }
        return count;
    }

    private static final class Compressed extends BulkInputStream {
        private final InputStream in;
        long position;
        /** The offset after the last byte so far that is not zero. */
        long contentEnd;

        Compressed(InputStream in) {
            this.in = in;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = in.read(target, offset, length);
            int content = count;
            while (content > 0 && target[offset + content - 1] == 0) {
                content--;
            }
            contentEnd = content > 0 ? position + content : contentEnd;
            position += Math.max(0, count);
            return count;
        }

        /** The JDK looks for another member only if this is positive. */
        @Override
        public int available() {
            return 1;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
