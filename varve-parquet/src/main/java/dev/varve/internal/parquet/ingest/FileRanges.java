package dev.varve.internal.parquet.ingest;

import dev.varve.internal.variant.json.JsonText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Cuts a plain file of JSON objects into ranges that different threads can read without looking at each other's. */
final class FileRanges {
    static final long MIN_BYTES = 4L << 20;

    private static final long MAX_BYTES = 64L << 20;
    private static final int WINDOW_BYTES = 1 << 14;
    private static final int MAX_WINDOWS = 256;

    private FileRanges() {}

    /**
     * The offsets at which ranges start, and then the file's size; empty if the file cannot be cut. Ranges are large,
     * to make good row groups, and within that as long as {@code wanted} says for their offset.
     */
    static List<Long> cut(Input.File file, LongUnaryOperator wanted) throws IOException {
        long size = file.info().size();
        byte[] window = Streams.range(file, 0, size).readNBytes(WINDOW_BYTES);
        int first = JsonSplitter.skipToRecord(window, 0, window.length);
        if (first == window.length || window[first] != '{') {
            return List.of();
        }
        List<Long> offsets = new ArrayList<>();
        for (long offset = 0; offset < size; ) {
            offsets.add(offset);
            long length = Math.clamp(wanted.applyAsLong(offset), MIN_BYTES, MAX_BYTES);
            long target = offset + length;
            offset = size - target < MIN_BYTES / 2 ? size : nextRecord(file, target, window);
            if (offset < 0) {
                return List.of();
            }
        }
        offsets.add(size);
        return List.copyOf(offsets);
    }

    /** The start of a line that opens an object right after one closed, the file's size, or -1 if none is near. */
    private static long nextRecord(Input.File file, long from, byte[] window) throws IOException {
        long size = file.info().size();
        for (long offset = from; offset < from + (long) MAX_WINDOWS * window.length; offset += window.length / 2) {
            int length = Streams.range(file, offset, size).readNBytes(window, 0, window.length);
            for (int i = 0; i < length; i++) {
                if (window[i] == '}') {
                    int next = JsonText.skipWhiteSpace(window, i + 1, length);
                    if (next < length && window[next] == '{' && window[next - 1] == '\n') {
                        return offset + next;
                    }
                }
            }
            if (length < window.length) {
                return size;
            }
        }
        return -1;
    }
}
