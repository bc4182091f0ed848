package dev.varve.internal.parquet.read.variant;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.variant.VariantType;

/** Walks one slot's value through shredded columns and remainders, with each object's fields in key order. */
abstract class Assembler {
    abstract void scalar(TypedScalars scalars, int position);

    abstract void variantNull();

    /** A value at an offset in the bytes of one of the variants. */
    abstract void binary(BinaryVariantVector variants, int position, int offset);

    abstract void begin(boolean isObject);

    abstract void key(NodeColumns field, ExpectedKey key);

    abstract void key(byte[] utf8, int start, int length);

    abstract void endChild();

    abstract void end(boolean isObject);

    static VarveException conflict(VariantNode node) {
        return VariantErrors.malformed(node.group.path() + " has conflicting value and typed_value");
    }

    final void walk(NodeColumns columns, int slot) {
        Remainder remainder = columns.remainder;
        int rest = remainder.presence().has(slot) ? remainder.presence().rank(slot) : -1;
        if (!columns.typed.has(slot)) {
            if (rest < 0) {
                variantNull();
            } else {
                binary(remainder.variants(), rest, remainder.variants().values().start(rest));
            }
        } else if (columns.node.type == VariantType.OBJECT) {
            object(columns, slot, rest);
        } else if (rest >= 0) {
            throw conflict(columns.node);
        } else if (columns.scalars != null) {
            scalar(columns.scalars, columns.typed.rank(slot));
        } else {
            array(columns, slot);
        }
    }

    /** The value of a shredded field. */
    void field(NodeColumns[] fields, int field, int slot) {
        walk(fields[field], slot);
    }

    private void array(NodeColumns columns, int slot) {
        begin(false);
        int start = columns.ranges().starts()[slot];
        for (int element = start; element < start + columns.ranges().lengths()[slot]; element++) {
            walk(columns.element(), element);
            endChild();
        }
        end(false);
    }

    private void object(NodeColumns columns, int slot, int rest) {
        begin(true);
        int done = rest < 0 ? 0 : mergeRemainder(columns, slot, rest);
        fields(columns, slot, done, columns.fields().length);
        end(true);
    }

    /** Emits the unshredded fields among the shredded ones before them, and returns the first of those left. */
    private int mergeRemainder(NodeColumns columns, int slot, int rest) {
        BinaryVariantVector variants = columns.remainder.variants();
        byte[] metadata = variants.metadata().data();
        int metadataStart = variants.metadata().start(rest);
        byte[] data = variants.values().data();
        int object = variants.values().start(rest);
        if (!Values.isObject(data, object)) {
            throw conflict(columns.node);
        }
        int done = 0;
        for (int i = 0, size = Values.size(data, object); i < size; i++) {
            int id = Values.fieldId(data, object, i);
            int keyStart = Metadata.keyStart(metadata, metadataStart, id);
            int keyLength = Metadata.keyLength(metadata, metadataStart, id);
            int found = columns.node.fields().search(metadata, keyStart, keyLength);
            if (found >= 0) {
                throw conflict(columns.node);
            }
            int before = Math.max(done, -found - 1);
            fields(columns, slot, done, before);
            done = before;
            key(metadata, keyStart, keyLength);
            binary(variants, rest, Values.child(data, object, i));
            endChild();
        }
        return done;
    }

    private void fields(NodeColumns columns, int slot, int from, int to) {
        NodeColumns[] fields = columns.fields();
        ExpectedKey[] keys = columns.node.fields().keys();
        for (int field = columns.nextField(slot, from); field < to; field = columns.nextField(slot, field + 1)) {
            key(fields[field], keys[field]);
            field(fields, field, slot);
            endChild();
        }
    }
}
