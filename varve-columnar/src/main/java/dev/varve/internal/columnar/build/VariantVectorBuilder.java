package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.ShapeMemo;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.Variant;

/** Builds a {@link BinaryVariantVector}. Neighbouring rows with equal metadata share its bytes. */
public final class VariantVectorBuilder extends VectorBuilder {
    private final BytesBuilder metadata;
    private final BytesBuilder values;
    private final ShapeMemo rowsByShape = new ShapeMemo();
    private final ByteBuilder scratch = new ByteBuilder(0);
    private int lastPresent = -1;

    public VariantVectorBuilder(int capacity) {
        super(capacity);
        metadata = new BytesBuilder(capacity);
        values = new BytesBuilder(capacity);
    }

    public void append(
            byte[] metadataBytes, int metadataStart, int metadataLength, byte[] value, int start, int length) {
        if (lastPresent >= 0 && metadata.holds(lastPresent, metadataBytes, metadataStart, metadataLength)) {
            metadata.repeat(lastPresent);
        } else {
            metadata.append(metadataBytes, metadataStart, metadataLength);
        }
        values.append(value, start, length);
        lastPresent = next();
    }

    public void append(Variant variant) {
        append(
                variant.metadataArray(),
                variant.metadataOffset(),
                variant.metadataLength(),
                variant.valueArray(),
                variant.valueOffset(),
                variant.valueLength());
    }

    /** Appends the writer's finished value. Rows from one writer that have the same keys share their metadata. */
    public void append(VariantWriter writer) {
        scratch.clear();
        writer.writeValueTo(scratch);
        int twin = rowsByShape.find(writer.keys());
        values.append(scratch.array(), 0, scratch.length());
        if (twin != ShapeMemo.UNKNOWN) {
            metadata.repeat(twin);
        } else {
            scratch.clear();
            writer.keys().writeTo(scratch);
            metadata.append(scratch.array(), 0, scratch.length());
            rowsByShape.put(size);
        }
        lastPresent = next();
    }

    @Override
    void fillNull(int row) {
        metadata.appendNull();
        values.appendNull();
    }

    @Override
    void appendPresent(Vector source, int row) {
        BinaryVariantVector variants = ((VariantVector) source).binary();
        BytesVector keys = variants.metadata();
        BytesVector value = variants.values();
        append(keys.data(), keys.start(row), keys.length(row), value.data(), value.start(row), value.length(row));
    }

    @Override
    void copyAll(Vector source, int first) {
        BinaryVariantVector variants = ((VariantVector) source).binary();
        for (int row = 0; row < variants.size(); row++) {
            append(variants, row);
        }
    }

    @Override
    void resize(int rows) {}

    @Override
    public BinaryVariantVector build() {
        return new BinaryVariantVector(metadata.build(), values.build());
    }

    @Override
    public long retainedBytes() {
        return metadata.retainedBytes() + values.retainedBytes();
    }
}
