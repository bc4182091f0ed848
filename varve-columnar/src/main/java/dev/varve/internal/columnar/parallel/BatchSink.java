package dev.varve.internal.columnar.parallel;

import dev.varve.internal.columnar.vector.Batch;

/** What one worker does with the batches that it reads. */
public interface BatchSink {
    /** Announces the morsel that the next batches belong to. Morsels are numbered from zero in stream order. */
    default void startMorsel(int ordinal) {}

    void accept(Batch batch);

    /** Runs on the worker's thread after its last batch, unless a worker has failed. */
    default void finish() {}
}
