package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;

/** Text in another encoding, as UTF-8. Bytes that are not valid in that encoding are an error. */
final class Utf8Transcoder extends BulkInputStream {
    private final Reader reader;
    private final Charset encoding;
    private final char[] characters = new char[1 << 15];
    private ByteBuffer pending = ByteBuffer.allocate(0);

    Utf8Transcoder(InputStream in, Charset encoding) {
        this.reader = new InputStreamReader(in, encoding.newDecoder());
        this.encoding = encoding;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!pending.hasRemaining() && !fill()) {
            return -1;
        }
        int count = Math.min(length, pending.remaining());
        pending.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        try {
            int count = reader.read(characters, 0, characters.length - 1);
            if (count > 0 && Character.isHighSurrogate(characters[count - 1])) {
                characters[count++] = (char) reader.read();
            }
            pending = ByteBuffer.wrap(new String(characters, 0, Math.max(0, count)).getBytes(UTF_8));
            return count >= 0;
        } catch (CharacterCodingException e) {
            throw new IOException("it is not valid " + encoding, e);
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
