package dev.varve.internal.parquet.ingest;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.json.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of JSON into records: its documents or, if it is one array, that array's elements. */
final class JsonSplitter implements RecordReader {
    /** Small enough to stay in a core's cache from reading to shredding, and to be an ordinary object for the collector. */
    static final int CHUNK_BYTES = 480 << 10;

    /** An array that is still open after this much text is taken to be the whole file. */
    private static final int ARRAY_LOOKAHEAD_BYTES = 8 << 20;

    private static final int MAX_BUFFER_BYTES = VariantFormat.MAX_BYTES + 2;
    private static final int BYTE_ORDER_MARK = 0xBFBBEF;

    private enum Expecting {
        FIRST_DOCUMENT,
        DOCUMENT,
        FIRST_ELEMENT,
        ELEMENT,
        SEPARATOR,
        END
    }

    private final JsonContext context;
    private final InputStream in;
    private final int chunkBytes;
    private final TextBuffers buffers;
    private final @Nullable LongFunction<Place> placeOfOffset;
    private Expecting expecting;

    private TextBuffers.Buffer current;
    private byte[] buffer = new byte[0];
    private int position;
    private int limit;
    private boolean isLast;

    /** Whether the last chunk took all the complete records in the buffer. */
    private boolean isExhausted;

    /** Whether lines end with CR alone. Those become LF, which is the same to JSON, so that bad records are told apart. */
    private boolean endsLinesWithReturn;

    /** Zero until the first chunk is made. */
    private int usualCount;

    private long bufferOffset;
    private Place bufferPlace = Place.START;

    /** Without {@code placeOfOffset}, lines are counted as the stream is read. */
    JsonSplitter(JsonContext context, InputStream in, int chunkBytes, @Nullable LongFunction<Place> placeOfOffset) {
        this.context = context;
        this.in = in;
        this.chunkBytes = chunkBytes;
        this.buffers = new TextBuffers(chunkBytes);
        current = buffers.take(0);
        this.placeOfOffset = placeOfOffset;
        expecting = context.options().keepArray() ? Expecting.DOCUMENT : Expecting.FIRST_DOCUMENT;
    }

    @Override
    public @Nullable JsonChunk next() throws IOException {
        while (true) {
            JsonChunk chunk = newChunk();
            while (!chunk.isFull() && step(chunk)) {
                // Each step takes a record or a piece of the enclosing array.
            }
            if (chunk.count() > 0) {
                usualCount = Math.min(Batch.TARGET_ROWS, chunk.count() + chunk.count() / 8);
                isExhausted = !chunk.isFull();
                current.hold();
                return chunk;
            } else if (!isLast) {
                refill();
            } else if (isInArray()) {
                throw chunk.errorAt(limit, "the file ends before its array does", "Check that it is complete.");
            } else {
                return null;
            }
        }
    }

    private boolean isInArray() {
        return expecting == Expecting.FIRST_ELEMENT
                || expecting == Expecting.ELEMENT
                || expecting == Expecting.SEPARATOR;
    }

    private JsonChunk newChunk() {
        long offset = bufferOffset;
        Place counted = bufferPlace;
        LongFunction<Place> index = placeOfOffset;
        return new JsonChunk(
                context,
                current,
                limit,
                isExhausted ? 0 : usualCount,
                () -> index == null ? counted : index.apply(offset));
    }

    /** Returns false if the buffer holds nothing more that is complete. */
    private boolean step(JsonChunk chunk) {
        position =
                isInArray() ? JsonText.skipWhiteSpace(buffer, position, limit) : skipToRecord(buffer, position, limit);
        if (position == limit) {
            return false;
        }
        return expecting == Expecting.DOCUMENT
                ? take(chunk, RecordScanner.documentEnd(buffer, position, limit, isLast))
                : stepInArray(chunk, buffer[position]);
    }

    /** Passes white space and byte-order marks, which joining files leaves between records too. */
    static int skipToRecord(byte[] text, int from, int to) {
        int index = JsonText.skipWhiteSpace(text, from, to);
        while (to - index >= 3 && text[index] < 0 && Bytes.getUnsigned(text, index, 3) == BYTE_ORDER_MARK) {
            index = JsonText.skipWhiteSpace(text, index + 3, to);
        }
        return index;
    }

    private boolean take(JsonChunk chunk, int end) {
        if (end != RecordScanner.INCOMPLETE) {
            chunk.add(position, end);
            position = end;
        }
        return end != RecordScanner.INCOMPLETE;
    }

    private boolean stepInArray(JsonChunk chunk, byte next) {
        if (expecting == Expecting.FIRST_DOCUMENT) {
            return chooseLayout();
        } else if (expecting == Expecting.END) {
            throw chunk.errorAt(
                    position,
                    "more follows a large array, whose elements were taken as the rows",
                    "To make each array a row, set the option keepArray.");
        } else if (next == ']' && expecting != Expecting.ELEMENT) {
            return advance(Expecting.END);
        } else if (expecting == Expecting.SEPARATOR) {
            if (next != ',') {
                throw chunk.errorAt(position, "expected ',' or ']' after an element", "Repair the file.");
            }
            return advance(Expecting.ELEMENT);
        }
        int end = RecordScanner.valueEnd(buffer, position, limit);
        if (end == position) {
            throw chunk.errorAt(position, "expected an element of the array", "Repair the file.");
        }
        chunk.holdElements();
        if (!take(chunk, end == RecordScanner.INCOMPLETE && isLast ? limit : end)) {
            return false;
        }
        expecting = Expecting.SEPARATOR;
        return true;
    }

    private boolean advance(Expecting next) {
        position++;
        expecting = next;
        return true;
    }

    private boolean chooseLayout() {
        if (buffer[position] < 0 && limit - position < 3 && !isLast) {
            return false;
        } else if (buffer[position] == '[') {
            int end = RecordScanner.valueEnd(buffer, position, limit);
            boolean isAlone = end == RecordScanner.INCOMPLETE || JsonText.skipWhiteSpace(buffer, end, limit) == limit;
            if (isAlone) {
                return (isLast || limit - position >= ARRAY_LOOKAHEAD_BYTES) && advance(Expecting.FIRST_ELEMENT);
            }
        }
        expecting = Expecting.DOCUMENT;
        return true;
    }

    /** Moves what is left to the start of a buffer that no chunk is using, and fills that. */
    private void refill() throws IOException {
        int left = limit - position;
        if (left >= MAX_BUFFER_BYTES) {
            throw newChunk().errorAt(position, "a record is longer than 128 MiB", "Split it into smaller records.");
        }
        try {
            long wanted = Math.max(chunkBytes, 2L * left);
            current.release();
            current = buffers.take((int) (wanted > MAX_BUFFER_BYTES * 3L / 4 ? MAX_BUFFER_BYTES : wanted));
        } catch (OutOfMemoryError _) {
            throw newChunk().errorAt(position, "a record does not fit in memory", "Split it, or raise the JVM's -Xmx.");
        }
        if (placeOfOffset == null) {
            bufferPlace = bufferPlace.after(buffer, 0, position);
        }
        bufferOffset += position;
        byte[] next = current.bytes;
        System.arraycopy(buffer, position, next, 0, left);
        buffer = next;
        position = 0;
        isExhausted = false;
        limit = left + in.readNBytes(next, left, next.length - left);
        isLast = limit < next.length;
        // A long first record takes several reads to end. So does a file's one array, which need have no line end.
        if (usualCount == 0 && (left == 0 || next[0] != '[')) {
            endsLinesWithReturn = endsLinesWithReturn || firstLineEndsWithReturn();
        }
        for (int i = 0; endsLinesWithReturn && i < limit; i++) {
            next[i] = next[i] == '\r' && (i + 1 == limit || next[i + 1] != '\n') ? (byte) '\n' : next[i];
        }
    }

    private boolean firstLineEndsWithReturn() {
        int end = TextLines.lineEnd(buffer, 0, limit);
        return end + 1 < limit && buffer[end] == '\r' && buffer[end + 1] != '\n';
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
