package dev.varve.internal.parquet.ingest;

import org.jspecify.annotations.Nullable;

/** What the chunks of one JSON input have in common. */
record JsonContext(
        String file,
        IngestOptions options,
        Ingest.Mode mode,
        @Nullable Rejects rejects) {
    /** Whether records can be left as text. Rejecting one, or dropping a repeated key, needs it parsed first. */
    boolean defersParsing() {
        return mode == Ingest.Mode.DEFERRED && rejects == null && !options.allowDuplicateKeys();
    }
}
