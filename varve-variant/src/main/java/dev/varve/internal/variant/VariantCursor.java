package dev.varve.internal.variant;

import dev.varve.error.VarveException;
import dev.varve.variant.VariantType;
import java.util.Arrays;

/** A reusable cursor over an encoded variant. Its work is bounded by the value's length, whatever the bytes are. */
public final class VariantCursor extends ValueCursor {
    private byte[] metadata = text;
    private int metadataOffset;
    private byte[] value = text;
    private int nextOffset;
    private int unchargedBytes;

    private int depth;
    private int[] containers = new int[8];
    private int[] indexes = new int[8];

    public void reset(byte[] metadata, int metadataOffset, byte[] value, int offset) {
        this.metadata = metadata;
        this.metadataOffset = metadataOffset;
        this.value = value;
        nextOffset = offset;
        unchargedBytes = Values.byteLength(value, offset);
        depth = 0;
    }

    @Override
    public VariantType next() {
        int offset = nextOffset;
        VariantType type = Values.type(value, offset);
        switch (type) {
            case OBJECT, ARRAY -> enter(offset);
            case STRING, BINARY -> {
                setText(value, Values.stringStart(value, offset), Values.stringLength(value, offset));
                unchargedBytes -= textLength;
            }
            case NULL -> {}
            case BOOLEAN -> longValue = Values.getBoolean(value, offset) ? 1 : 0;
            case DOUBLE -> doubleValue = Values.getDouble(value, offset);
            case FLOAT -> doubleValue = Values.getFloat(value, offset);
            case DECIMAL -> readDecimal(offset);
            case UUID -> setText(value, offset + 1, 16);
            default -> longValue = Values.getLong(value, offset);
        }
        if (--unchargedBytes < 0) {
            throw VariantErrors.malformed("values overlap");
        }
        return type;
    }

    private void readDecimal(int offset) {
        scale = Values.decimalScale(value, offset);
        wideDecimal = Values.isWideDecimal(value, offset) ? Values.getDecimal(value, offset) : null;
        longValue = Values.decimalUnscaled(value, offset);
    }

    private void setText(byte[] bytes, int start, int length) {
        text = bytes;
        textStart = start;
        textLength = length;
    }

    private void enter(int offset) {
        if (++depth > VariantFormat.MAX_DEPTH) {
            throw VariantErrors.tooDeep();
        }
        if (depth == containers.length) {
            containers = Arrays.copyOf(containers, depth * 2);
            indexes = Arrays.copyOf(indexes, depth * 2);
        }
        containers[depth] = offset;
        indexes[depth] = -1;
    }

    @Override
    public boolean nextElement() {
        int index = ++indexes[depth];
        if (index == Values.size(value, containers[depth])) {
            depth--;
            return false;
        }
        nextOffset = Values.child(value, containers[depth], index);
        return true;
    }

    @Override
    public boolean firstElement() {
        return nextElement();
    }

    @Override
    public boolean firstField() {
        return nextElement();
    }

    @Override
    public boolean nextField() {
        return nextElement();
    }

    @Override
    public void readKey() {
        int id = fieldId();
        setText(
                metadata,
                Metadata.keyStart(metadata, metadataOffset, id),
                Metadata.keyLength(metadata, metadataOffset, id));
    }

    @Override
    public boolean skipKey(ExpectedKey key) {
        return Metadata.keyEquals(metadata, metadataOffset, fieldId(), key.utf8());
    }

    private int fieldId() {
        return Values.fieldId(value, containers[depth], indexes[depth]);
    }

    @Override
    public VarveException duplicateKey(String key) {
        return VariantErrors.malformed("an object has the key " + VariantErrors.quote(key) + " twice");
    }
}
