package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.VariantCopier;
import dev.varve.internal.variant.VariantWriter;

/** Puts binary variants together. Each gets metadata of its own, so a file's need not list the shredded keys. */
final class BinaryAssembler extends Assembler {
    private final VariantWriter writer = new VariantWriter();
    private final VariantCopier copier = new VariantCopier(writer);

    void append(NodeColumns columns, int slot, VariantVectorBuilder target) {
        writer.reset();
        walk(columns, slot);
        target.append(writer);
    }

    @Override
    void scalar(TypedScalars scalars, int position) {
        scalars.encode(position, writer.scalar());
    }

    @Override
    void variantNull() {
        Scalars.appendNull(writer.scalar());
    }

    @Override
    void binary(BinaryVariantVector variants, int position, int offset) {
        BytesVector keys = variants.metadata();
        copier.from(keys.data(), keys.start(position), variants.values().data()).copy(offset);
    }

    @Override
    void begin(boolean isObject) {
        if (isObject) {
            writer.beginObject();
        } else {
            writer.beginArray();
        }
    }

    @Override
    void key(NodeColumns field, ExpectedKey key) {
        if (field.keyHandle < 0) {
            field.keyHandle = writer.keys().pin(key.utf8());
        }
        writer.key(field.keyHandle);
    }

    @Override
    void key(byte[] utf8, int start, int length) {
        writer.key(utf8, start, length);
    }

    @Override
    void endChild() {}

    @Override
    void end(boolean isObject) {
        if (isObject) {
            writer.endObject();
        } else {
            writer.endArray();
        }
    }
}
