package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.variant.ExpectedKey;

/** Lists the keys of shredded objects, without touching their values. */
final class KeyLister extends Assembler {
    final BytesBuilder keys;

    KeyLister(int capacity) {
        keys = new BytesBuilder(capacity);
    }

    @Override
    void field(NodeColumns columns, int slot) {}

    @Override
    void key(NodeColumns field, ExpectedKey key) {
        keys.append(key.utf8());
    }

    @Override
    void key(byte[] utf8, int start, int length) {
        keys.append(utf8, start, length);
    }

    @Override
    void scalar(TypedScalars scalars, int position) {}

    @Override
    void variantNull() {}

    @Override
    void binary(BinaryVariantVector variants, int position, int offset) {}

    @Override
    void begin(boolean isObject) {}

    @Override
    void endChild() {}

    @Override
    void end(boolean isObject) {}
}
