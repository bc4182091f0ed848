package dev.varve.internal.parquet.shred;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.parquet.chunk.Group;
import dev.varve.internal.parquet.chunk.Node;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.internal.variant.KeyDictionary;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the shredded fields of objects to their columns, and the others, as a smaller object, to {@code value}.
 *
 * <p>Keys tend to come in the same order, so each field remembers which one followed it last. Confirming that guess
 * is one comparison of bytes, where reading a key means scanning, validating and hashing it.
 */
final class ObjectShredder extends PathShredder {
    private static final class ShreddedField {
        final ExpectedKey key;
        final int handle;
        final PathShredder shredder;
        ShreddedField next = this;
        long lastObject;

        ShreddedField(ExpectedKey key, int handle, PathShredder shredder) {
            this.key = key;
            this.handle = handle;
            this.shredder = shredder;
        }
    }

    private final Group group;
    private final @Nullable ShreddedField[] fieldsByHandle;
    /** Not a field: what follows it is the guess for an object's first key. */
    private final ShreddedField start;

    private long objectNumber;

    private ObjectShredder(KeyDictionary keys, List<ShreddedField> fields, List<Node> columns) {
        super(keys, VariantType.OBJECT, true);
        group = Group.of(TYPED_VALUE, true, columns);
        int handles = 0;
        for (ShreddedField field : fields) {
            handles = Math.max(handles, field.handle + 1);
        }
        fieldsByHandle = new ShreddedField[handles];
        for (ShreddedField field : fields) {
            fieldsByHandle[field.handle] = field;
        }
        ShreddedField first = fields.getFirst();
        start = new ShreddedField(first.key, first.handle, first.shredder);
        start.next = first;
    }

    static ObjectShredder of(
            Shredding.Fields object, VariantPath path, KeyDictionary keys, List<ShreddedPath> scalars) {
        List<ShreddedField> fields = new ArrayList<>();
        List<Node> columns = new ArrayList<>();
        for (Map.Entry<String, Shredding> field : object.fields().entrySet()) {
            byte[] key = field.getKey().getBytes(UTF_8);
            PathShredder shredder = PathShredder.of(field.getValue(), path.key(field.getKey()), keys, scalars);
            fields.add(new ShreddedField(ExpectedKey.of(key), keys.pin(key), shredder));
            columns.add(Group.of(field.getKey(), false, shredder.columns()));
        }
        return new ObjectShredder(keys, fields, columns);
    }

    @Override
    List<Node> columns() {
        return List.of(untyped, group);
    }

    @Override
    boolean writeTyped(ValueCursor cursor, int slot) {
        group.mark(slot);
        long number = ++objectNumber;
        VariantWriter remainder = null;
        ShreddedField previous = start;
        for (boolean more = cursor.firstField(); more; more = cursor.nextField()) {
            ShreddedField field = previous.next;
            if (!cursor.skipKey(field.key)) {
                int handle = keys.read(cursor);
                field = handle < fieldsByHandle.length ? fieldsByHandle[handle] : null;
                if (field == null) {
                    remainder = addToRemainder(remainder, handle, cursor);
                    continue;
                }
                previous.next = field;
            }
            if (field.lastObject == number) {
                throw cursor.duplicateKey(keys.name(field.handle));
            }
            field.lastObject = number;
            // The format wants every key in the metadata, shredded or not.
            keys.id(field.handle);
            field.shredder.write(cursor, slot);
            previous = field;
        }
        if (remainder != null) {
            remainder.endObject(cursor);
            endUntyped(remainder, slot);
        }
        return true;
    }

    private VariantWriter addToRemainder(@Nullable VariantWriter begun, int handle, ValueCursor cursor) {
        VariantWriter remainder = begun;
        if (remainder == null) {
            remainder = beginUntyped();
            remainder.beginObject();
        }
        remainder.key(handle);
        remainder.append(cursor.next(), cursor);
        return remainder;
    }
}
