package dev.varve.internal.parquet.shred;

import dev.varve.internal.parquet.chunk.Group;
import dev.varve.internal.parquet.chunk.Node;
import dev.varve.internal.parquet.chunk.Repeated;
import dev.varve.internal.variant.KeyDictionary;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.variant.VariantType;
import java.util.List;

/** Writes arrays as a list of shredded elements. */
final class ArrayShredder extends PathShredder {
    private final PathShredder element;
    private final Repeated list;

    ArrayShredder(KeyDictionary keys, PathShredder element) {
        super(keys, VariantType.ARRAY, true);
        this.element = element;
        this.list = Repeated.list(TYPED_VALUE, true, Group.of("element", false, element.columns()));
    }

    @Override
    List<Node> columns() {
        return List.of(untyped, list);
    }

    @Override
    boolean writeTyped(ValueCursor cursor, int slot) {
        for (boolean more = cursor.firstElement(); more; more = cursor.nextElement()) {
            element.write(cursor, list.nextElement());
        }
        list.endList(slot);
        return true;
    }
}
