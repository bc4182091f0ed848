package dev.varve.internal.parquet.ingest;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The arrays that one input is read into. An array is used again once all that held it have released it, which saves
 * clearing new memory and keeps the text in the processor's cache. One that is never released is ordinary garbage.
 */
final class TextBuffers {
    private final int usualLength;
    private final Deque<byte[]> free = new ConcurrentLinkedDeque<>();

    /** An array, and how many may still read it. */
    final class Buffer {
        final byte[] bytes;
        private final AtomicInteger holders = new AtomicInteger(1);

        private Buffer(byte[] bytes) {
            this.bytes = bytes;
        }

        void hold() {
            holders.incrementAndGet();
        }

        void release() {
            if (holders.decrementAndGet() == 0 && bytes.length == usualLength) {
                free.push(bytes);
            }
        }
    }

    TextBuffers(int usualLength) {
        this.usualLength = usualLength;
    }

    /** A buffer that the caller holds. A released array keeps its content until the caller overwrites it. */
    Buffer take(int length) {
        byte[] used = length == usualLength ? free.poll() : null;
        return new Buffer(used != null ? used : new byte[length]);
    }
}
