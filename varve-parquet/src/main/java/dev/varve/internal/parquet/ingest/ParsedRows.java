package dev.varve.internal.parquet.ingest;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.variant.ByteBuilder;

/** Gathers variants that a parser writes, one at a time, to {@link #metadata} and {@link #value}. */
final class ParsedRows {
    final ByteBuilder metadata = new ByteBuilder();
    final ByteBuilder value = new ByteBuilder();
    private final VariantVectorBuilder rows;
    private long bytes;

    ParsedRows(int capacity) {
        rows = new VariantVectorBuilder(capacity);
    }

    void endRow() {
        rows.append(metadata.array(), 0, metadata.length(), value.array(), 0, value.length());
        bytes += metadata.length() + value.length();
        discardRow();
    }

    void discardRow() {
        metadata.clear();
        value.clear();
    }

    void appendNull() {
        rows.appendNull();
    }

    int size() {
        return rows.size();
    }

    long bytes() {
        return bytes;
    }

    BinaryVariantVector build() {
        return rows.build();
    }
}
