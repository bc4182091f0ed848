package dev.varve.internal.parquet.read.column;

import dev.varve.internal.parquet.read.format.SchemaNode;
import java.util.Arrays;

/** Names something that is read or derived from a node of a file's schema, so that it can be cached. */
public final class Item {
    public enum Kind {
        DICTIONARY(false),
        CAST_DICTIONARY(false),
        DICTIONARY_FILTER(false),
        BLOOM_FILTER(false),
        OFFSET_INDEX(false),
        PAGE_SUMMARIES(false),
        LEAF(true),
        PRESENCE(true),
        NULLS(true),
        RANGES(true),
        COLUMN(true),
        METADATA(true),
        REMAINDER(true),
        EXTRACTION(true);

        /** Whether there is one for each window, or one for the row group. */
        final boolean perWindow;

        Kind(boolean perWindow) {
            this.perWindow = perWindow;
        }
    }

    final Kind kind;
    private final long node;
    private final Object[] details;
    private final int hash;

    /** {@code details} are whatever else the result depends on. */
    public Item(Kind kind, SchemaNode node, Object... details) {
        this.kind = kind;
        this.node = node.identity();
        this.details = details;
        this.hash = (Long.hashCode(this.node) * 31 + kind.hashCode()) * 31 + Arrays.hashCode(details);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Item item
                && kind == item.kind
                && node == item.node
                && Arrays.equals(details, item.details);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
