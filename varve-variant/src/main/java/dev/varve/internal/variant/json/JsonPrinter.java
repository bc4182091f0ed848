package dev.varve.internal.variant.json;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.variant.VariantType;
import java.time.ZoneId;

/** Prints variants as the compact JSON of Spark's {@code to_json}. Reusable, and not thread-safe. */
public final class JsonPrinter {
    private final ZoneId zone;
    private byte[] metadata = new byte[0];
    private int metadataOffset;
    private byte[] value = metadata;
    /** Bounds the work on malformed containers whose children overlap. */
    private int unchargedBytes;

    /** Timestamps are shown in {@code zone}. */
    public JsonPrinter(ZoneId zone) {
        this.zone = zone;
    }

    public void print(byte[] metadata, int metadataOffset, byte[] value, int offset, ByteBuilder out) {
        this.metadata = metadata;
        this.metadataOffset = metadataOffset;
        this.value = value;
        try {
            unchargedBytes = Values.byteLength(value, offset);
            print(offset, 0, out);
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    private void print(int offset, int depth, ByteBuilder out) {
        if (--unchargedBytes < 0) {
            throw VariantErrors.malformed("values overlap");
        }
        VariantType type = Values.type(value, offset);
        if (type == VariantType.STRING) {
            int length = Values.stringLength(value, offset);
            unchargedBytes -= length;
            JsonText.appendString(out, value, Values.stringStart(value, offset), length);
        } else if (type.isContainer()) {
            printContainer(type == VariantType.OBJECT, offset, depth + 1, out);
        } else {
            printScalar(type, offset, out);
        }
    }

    private void printContainer(boolean isObject, int offset, int depth, ByteBuilder out) {
        if (depth > VariantFormat.MAX_DEPTH) {
            throw VariantErrors.tooDeep();
        }
        out.appendByte(isObject ? '{' : '[');
        int size = Values.size(value, offset);
        for (int index = 0; index < size; index++) {
            if (index > 0) {
                out.appendByte(',');
            }
            if (isObject) {
                int id = Values.fieldId(value, offset, index);
                int start = Metadata.keyStart(metadata, metadataOffset, id);
                JsonText.appendString(out, metadata, start, Metadata.keyLength(metadata, metadataOffset, id));
                out.appendByte(':');
            }
            print(Values.child(value, offset, index), depth, out);
        }
        out.appendByte(isObject ? '}' : ']');
    }

    private void printScalar(VariantType type, int offset, ByteBuilder out) {
        switch (type) {
            case NULL -> JsonText.appendNull(out);
            case BOOLEAN -> JsonText.appendBoolean(out, Values.getBoolean(value, offset));
            case LONG -> JsonText.appendLong(out, Values.getLong(value, offset));
            case DOUBLE -> JsonText.appendDouble(out, Values.getDouble(value, offset));
            case FLOAT -> JsonText.appendFloat(out, Values.getFloat(value, offset));
            case DECIMAL -> {
                if (Values.isWideDecimal(value, offset)) {
                    JsonText.appendDecimal(out, Values.getDecimal(value, offset));
                } else {
                    JsonText.appendDecimal(
                            out, Values.decimalUnscaled(value, offset), Values.decimalScale(value, offset));
                }
            }
            case BINARY -> {
                int length = Values.stringLength(value, offset);
                unchargedBytes -= length;
                JsonText.appendBinary(out, value, Values.stringStart(value, offset), length);
            }
            case UUID -> out.appendUtf8("\"" + Values.getUuid(value, offset) + '"');
            default -> JsonText.appendTemporal(out, type, Values.getLong(value, offset), zone);
        }
    }
}
