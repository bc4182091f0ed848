package dev.varve.internal.parquet.ingest;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The arrays that one input is read into. An array is used again once every chunk cut from it has said that it is done,
 * which saves clearing new memory and keeps the text in the processor's cache. A chunk need never say so.
 */
final class TextBuffers {
    private static final int MOST_REMEMBERED = 32;

    /** An array, and how many chunks may still read it. */
    record Buffer(byte[] bytes, AtomicInteger readers) {
        Buffer(int length) {
            this(new byte[length], new AtomicInteger());
        }
    }

    private final int usualLength;
    private final Deque<Buffer> newestFirst = new ArrayDeque<>();

    TextBuffers(int usualLength) {
        this.usualLength = usualLength;
    }

    /** It may be the buffer that was taken last, with its content. */
    Buffer take(int length) {
        if (length != usualLength) {
            return new Buffer(length);
        }
        Buffer free = null;
        for (Iterator<Buffer> buffers = newestFirst.iterator(); free == null && buffers.hasNext(); ) {
            Buffer buffer = buffers.next();
            if (buffer.readers.get() == 0) {
                buffers.remove();
                free = buffer;
            }
        }
        if (newestFirst.size() == MOST_REMEMBERED) {
            newestFirst.removeLast();
        }
        newestFirst.addFirst(free != null ? free : new Buffer(length));
        return newestFirst.getFirst();
    }
}
