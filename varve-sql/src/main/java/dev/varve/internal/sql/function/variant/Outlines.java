package dev.varve.internal.sql.function.variant;

import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.BytesInterner;
import dev.varve.internal.variant.Values;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;

/**
 * Numbers variants by their keys, nesting and types, from zero in order of first appearance. Those with one number
 * have one {@link VariantSchema}, which costs far more to work out, and a batch has few.
 */
final class Outlines {
    private static final int END = -1;

    private final BytesVector metadata;
    private final BytesVector values;
    private final BytesInterner dictionaries = new BytesInterner();
    private final BytesInterner outlines = new BytesInterner();
    private final ByteBuilder outline = new ByteBuilder();

    Outlines(BinaryVariantVector variants) {
        metadata = variants.metadata();
        values = variants.values();
    }

    /** Of a row that is not NULL. */
    int number(int row) {
        outline.clear();
        if (trace(values.data(), values.start(row))) {
            outline.appendInt(dictionaries.intern(metadata.data(), metadata.start(row), metadata.length(row)));
        }
        return outlines.intern(outline.array(), 0, outline.length());
    }

    /** Returns whether the value is a container, and so may use keys. */
    @SuppressWarnings("EnumOrdinal") // An outline is never stored.
    private boolean trace(byte[] value, int offset) {
        VariantType type = Values.type(value, offset);
        outline.appendByte(type.ordinal());
        switch (type) {
            case OBJECT -> {
                int size = Values.size(value, offset);
                outline.appendInt(size);
                for (int i = 0; i < size; i++) {
                    outline.appendInt(Values.fieldId(value, offset, i));
                    trace(value, Values.child(value, offset, i));
                }
            }
            case ARRAY -> traceElements(value, offset);
            case DECIMAL -> traceDecimal(value, offset);
            default -> {}
        }
        return type.isContainer();
    }

    /** An element like the one before it adds nothing. */
    private void traceElements(byte[] value, int offset) {
        int previous = outline.length();
        for (int i = 0, size = Values.size(value, offset); i < size; i++) {
            int start = outline.length();
            trace(value, Values.child(value, offset, i));
            int length = outline.length() - start;
            if (length == start - previous && Bytes.equal(outline.array(), previous, outline.array(), start, length)) {
                outline.setLength(start);
            } else {
                previous = start;
            }
        }
        outline.appendByte(END);
    }

    /** Its digits and scale, without trailing zeros. */
    private void traceDecimal(byte[] value, int offset) {
        if (Values.isWideDecimal(value, offset)) {
            BigDecimal stripped = Values.getDecimal(value, offset).stripTrailingZeros();
            outline.appendByte(stripped.precision());
            outline.appendByte(stripped.scale());
            return;
        }
        long rest = Values.decimalUnscaled(value, offset);
        int scale = rest == 0 ? 0 : Values.decimalScale(value, offset);
        for (; rest != 0 && rest % 10 == 0; rest /= 10) {
            scale--;
        }
        int digits = 0;
        for (; rest != 0; rest /= 10) {
            digits++;
        }
        outline.appendByte(digits);
        outline.appendByte(scale);
    }
}
