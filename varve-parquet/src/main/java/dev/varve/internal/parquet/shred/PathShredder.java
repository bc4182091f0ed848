package dev.varve.internal.parquet.shred;

import dev.varve.internal.parquet.chunk.BytesLeaf;
import dev.varve.internal.parquet.chunk.Node;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.KeyDictionary;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the values at one path: to {@code typed_value} those that fit it exactly, and the rest to {@code value}. */
class PathShredder {
    static final String TYPED_VALUE = "typed_value";

    final KeyDictionary keys;
    final BytesLeaf untyped;
    private final @Nullable VariantType shreddedType;
    private final ByteBuilder encoded = new ByteBuilder(0);
    private @Nullable VariantWriter writer;

    PathShredder(KeyDictionary keys, @Nullable VariantType shreddedType, boolean valueIsOptional) {
        this.keys = keys;
        this.shreddedType = shreddedType;
        this.untyped = BytesLeaf.variantValue(valueIsOptional);
    }

    static PathShredder of(Shredding shredding, VariantPath path, KeyDictionary keys, List<ShreddedPath> scalars) {
        return switch (shredding) {
            case Shredding.Scalar scalar -> ScalarShredders.of(scalar.type(), path, keys, scalars);
            case Shredding.Fields object -> ObjectShredder.of(object, path, keys, scalars);
            case Shredding.Elements array -> new ArrayShredder(keys, of(array.element(), path.index(0), keys, scalars));
            case Shredding.None _ -> new PathShredder(keys, null, !path.isRoot());
        };
    }

    /** The {@code value} column, and {@code typed_value} if there is one. */
    List<Node> columns() {
        return List.of(untyped);
    }

    /** Writes the cursor's next value. */
    final void write(ValueCursor cursor, int slot) {
        VariantType type = cursor.next();
        if (type != shreddedType || !writeTyped(cursor, slot)) {
            writeUntyped(type, cursor, slot);
        }
    }

    /** Writes a value of the shredded type, or returns false if it does not fit the column. */
    boolean writeTyped(ValueCursor cursor, int slot) {
        return false;
    }

    private void writeUntyped(VariantType type, ValueCursor cursor, int slot) {
        if (type.isContainer()) {
            VariantWriter value = beginUntyped();
            value.append(type, cursor);
            endUntyped(value, slot);
        } else {
            encoded.clear();
            Scalars.append(encoded, type, cursor);
            untyped.add(slot, encoded.array(), 0, encoded.length());
        }
    }

    final VariantWriter beginUntyped() {
        if (writer == null) {
            writer = new VariantWriter(keys);
        }
        writer.resetValue();
        return writer;
    }

    final void endUntyped(VariantWriter value, int slot) {
        encoded.clear();
        value.writeValueTo(encoded);
        untyped.add(slot, encoded.array(), 0, encoded.length());
    }
}
