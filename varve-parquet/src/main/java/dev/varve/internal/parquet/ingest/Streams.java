package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.variant.Bytes;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Opens inputs. Compression is told by the first bytes, since a stream has no extension and a file's may be wrong. */
final class Streams {
    private static final int GZIP_MAGIC = 0x8B1F;
    private static final int ZSTD_MAGIC = 0xFD2FB528;
    private static final int ZSTD_SKIPPABLE_MAGIC = 0x184D2A50;
    private static final int BUFFER_BYTES = 1 << 17;

    private Streams() {}

    /** The whole input, decompressed. */
    static InputStream open(Input input, Progress progress) throws IOException {
        PushbackInputStream in = new PushbackInputStream(counted(openRaw(input), progress), Integer.BYTES);
        try {
            int magic = peek(in);
            if ((magic & 0xFFFF) == GZIP_MAGIC) {
                return new WholeGzipStream(in, BUFFER_BYTES);
            }
            return magic == ZSTD_MAGIC || (magic & ~0xF) == ZSTD_SKIPPABLE_MAGIC ? Zstd.open(in) : in;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** Keeps the library from being loaded for other inputs. */
    private static final class Zstd {
        static InputStream open(InputStream in) throws IOException {
            return new ZstdInputStreamNoFinalizer(in);
        }
    }

    private static InputStream openRaw(Input input) throws IOException {
        if (input instanceof Input.File file) {
            // A named pipe has no size, and cannot be read by position.
            boolean mayBePipe = file.info().size() == 0 && Storage.LOCAL.equals(file.storage());
            return mayBePipe
                    ? new FileInputStream(file.name())
                    : range(file, 0, file.info().size());
        }
        return ((Input.Piped) input).stream();
    }

    /** The text as UTF-8, from the given encoding or the one that a byte-order mark shows. */
    static InputStream toUtf8(InputStream text, @Nullable Charset encoding) throws IOException {
        PushbackInputStream in = new PushbackInputStream(text, Integer.BYTES);
        int mark = peek(in) & 0xFFFF;
        Charset actual =
                encoding != null ? encoding : mark == 0xFEFF || mark == 0xFFFE ? StandardCharsets.UTF_16 : UTF_8;
        return actual.equals(UTF_8) ? in : new Utf8Transcoder(in, actual);
    }

    private static int peek(PushbackInputStream in) throws IOException {
        byte[] first = in.readNBytes(Integer.BYTES);
        in.unread(first);
        return (int) Bytes.firstWord(first, 0, first.length);
    }

    static InputStream range(Input.File file, long from, long to) {
        return new BulkInputStream() {
            private long position = from;

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = (int) Math.min(Math.min(length, 4 * BUFFER_BYTES), to - position);
                if (count > 0) {
                    file.storage().read(file.name(), position, target, offset, count);
                    position += count;
                }
                return count == 0 && length > 0 ? -1 : count;
            }
        };
    }

    static InputStream counted(InputStream raw, Progress progress) {
        return new BulkInputStream() {
            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = raw.read(target, offset, length);
                progress.bytes.addAndGet(Math.max(0, count));
                return count;
            }

            @Override
            public void close() throws IOException {
                raw.close();
            }
        };
    }
}
