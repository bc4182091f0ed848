package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.MixedVariantVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.internal.variant.Values;
import java.util.ArrayList;
import java.util.List;

/** Lists the fields of shredded objects: their keys, and where their values lie. */
final class FieldLister extends Assembler {
    private final Window window;
    private final NodeColumns objects;
    private final BytesBuilder keys;
    /** The values of the fields that are not shredded, as slices of the remainders. */
    private final BytesBuilder others = new BytesBuilder(0);

    private int[] remainderOfOther = Rows.NONE;
    /** For each field listed: its number among the shredded fields, or one past those for {@link #others}. */
    private int[] parts;

    private int[] rows;

    FieldLister(Window window, NodeColumns objects, int capacity) {
        this.window = window;
        this.objects = objects;
        keys = new BytesBuilder(capacity);
        parts = new int[capacity];
        rows = new int[capacity];
        others.borrow(objects.remainder.variants().values().data());
    }

    /** Adds the fields of a slot that has a shredded object. */
    void list(int slot) {
        walk(objects, slot);
    }

    int size() {
        return keys.size();
    }

    /** The key and value of each field listed. */
    StructVector entries() {
        List<Vector> columns = new ArrayList<>();
        for (VariantNode field : objects.node.fields().nodes()) {
            columns.add(new ShreddedVariantVector(window, field));
        }
        BytesVector metadata = objects.remainder.variants().metadata();
        columns.add(new BinaryVariantVector(metadata.take(Rows.trim(remainderOfOther, others.size())), others.build()));
        return StructVector.of(
                keys.build(),
                new MixedVariantVector(new Mixture(columns, Rows.trim(parts, size()), Rows.trim(rows, size()))));
    }

    private void note(int part, int row) {
        parts = Rows.set(parts, size() - 1, part);
        rows = Rows.set(rows, size() - 1, row);
    }

    @Override
    void field(NodeColumns[] fields, int field, int slot) {
        note(field, slot);
    }

    @Override
    void binary(BinaryVariantVector variants, int position, int offset) {
        note(objects.fields().length, others.size());
        remainderOfOther = Rows.set(remainderOfOther, others.size(), position);
        byte[] data = variants.values().data();
        others.share(data, offset, Values.byteLength(data, offset));
    }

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
    void begin(boolean isObject) {}

    @Override
    void endChild() {}

    @Override
    void end(boolean isObject) {}
}
