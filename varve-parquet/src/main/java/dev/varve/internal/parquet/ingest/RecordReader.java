package dev.varve.internal.parquet.ingest;

import dev.varve.internal.columnar.vector.Vector;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one input, or a range of one, in order. One thread uses it at a time. */
interface RecordReader extends Closeable {
    /** Some records that have been read; the work that is left on them can be done on any thread. */
    interface Chunk {
        Vector toVector();

        /** Whether it takes so much memory that a thread should not hold another beside it. */
        default boolean isLarge() {
            return false;
        }
    }

    /** The next chunk, or null at the end. */
    @Nullable
    Chunk next() throws IOException;
}
