package dev.varve.internal.parquet.ingest;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.VariantFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of UTF-8 into lines, which end at LF, CRLF or CR. */
final class TextLines implements RecordReader {
    private static final int BYTE_ORDER_MARK = 0xBFBBEF;

    private final String file;
    private final InputStream in;
    private final LongSupplier startLine;
    private byte[] buffer = new byte[0];
    private int position;
    private int limit;
    private boolean isLast;
    private long linesRead;

    /** @param startLine the number of the first line, which is asked for only to report an error */
    TextLines(String file, InputStream in, LongSupplier startLine) {
        this.startLine = startLine;
        this.file = file;
        this.in = in;
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        int[] starts = new int[Batch.TARGET_ROWS];
        int[] lengths = new int[Batch.TARGET_ROWS];
        int count = split(starts, lengths);
        while (count == 0 && !isLast) {
            refill();
            count = split(starts, lengths);
        }
        BytesVector lines = new BytesVector(count, buffer, starts, lengths, null);
        long linesBefore = linesRead;
        linesRead += count;
        return count == 0 ? null : () -> checked(lines, linesBefore);
    }

    private int split(int[] starts, int[] lengths) {
        if (linesRead == 0 && position == 0 && limit >= 3 && Bytes.getUnsigned(buffer, 0, 3) == BYTE_ORDER_MARK) {
            position = 3;
        }
        int count = 0;
        while (count < starts.length && position < limit) {
            int end = lineEnd(buffer, position, limit);
            // A CR at the very end may be half of a CRLF.
            if (end + 1 >= limit && !isLast) {
                break;
            }
            starts[count] = position;
            lengths[count++] = end - position;
            position = end + (end + 1 < limit && buffer[end] == '\r' && buffer[end + 1] == '\n' ? 2 : 1);
        }
        return count;
    }

    /** The index of the next CR or LF, or {@code to}. */
    static int lineEnd(byte[] text, int from, int to) {
        int index = from;
        // Passes whole words that have no byte up to CR.
        while (index + Long.BYTES <= to) {
            long word = Bytes.getLong(text, index);
            if (((word - 0x0E0E0E0E0E0E0E0EL) & ~word & 0x8080808080808080L) != 0) {
                break;
            }
            index += Long.BYTES;
        }
        while (index < to && text[index] != '\n' && text[index] != '\r') {
            index++;
        }
        return index;
    }

    private BytesVector checked(BytesVector lines, long linesBefore) {
        for (int row = 0; row < lines.size(); row++) {
            if (!Utf8.isValid(lines.data(), lines.start(row), lines.length(row))) {
                throw new VarveException(
                        "MALFORMED_CHARACTER_CODING",
                        "Line " + (startLine.getAsLong() + linesBefore + row) + " of " + file
                                + " is not UTF-8. Convert the file.");
            }
        }
        return lines;
    }

    private void refill() throws IOException {
        int left = limit - position;
        if (left > VariantFormat.MAX_BYTES) {
            throw new VarveException(
                    "EXCEED_LIMIT_LENGTH",
                    "Line " + (startLine.getAsLong() + linesRead) + " of " + file
                            + " is longer than 128 MiB. Split it.");
        }
        byte[] next = new byte[Math.min(Math.max(JsonSplitter.CHUNK_BYTES, 2 * left), VariantFormat.MAX_BYTES + 2)];
        System.arraycopy(buffer, position, next, 0, left);
        buffer = next;
        position = 0;
        limit = left + in.readNBytes(next, left, next.length - left);
        isLast = limit < next.length;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
