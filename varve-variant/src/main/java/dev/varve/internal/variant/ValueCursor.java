package dev.varve.internal.variant;

import dev.varve.error.VarveException;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Walks one document from start to end, whether it is JSON text or an encoded variant, so that builders and shredders
 * are written once for both.
 *
 * <pre>{@code
 * if (cursor.next() == OBJECT) {
 *     for (boolean more = cursor.firstField(); more; more = cursor.nextField()) {
 *         cursor.readKey();
 *         // Read the field's whole value, starting with next().
 *     }
 * }
 * }</pre>
 */
public abstract class ValueCursor {
    protected byte[] text = new byte[0];
    protected int textStart;
    protected int textLength;
    protected long longValue;
    protected int scale;
    protected double doubleValue;
    protected @Nullable BigDecimal wideDecimal;

    /** Reads a scalar, or enters an object or array. */
    public abstract VariantType next();

    /** Whether the object just entered has a field; if not, leaves it. */
    public abstract boolean firstField();

    /** Whether the object has another field; if not, leaves it. */
    public abstract boolean nextField();

    /** Whether the array just entered has an element; if not, leaves it. */
    public abstract boolean firstElement();

    /** Whether the array has another element; if not, leaves it. */
    public abstract boolean nextElement();

    /** Reads the field's key into {@link #text}. */
    public abstract void readKey();

    /** Passes the field's key if it is the expected one. It may decline even then, leaving it to {@link #readKey}. */
    public abstract boolean skipKey(ExpectedKey key);

    /** The error for an object of this document that has the key twice. */
    public abstract VarveException duplicateKey(String key);

    /** Passes the rest of the value whose type {@link #next} has just returned. */
    public final void skip(VariantType type) {
        if (type.isContainer()) skipChildren(type);
    }

    private void skipChildren(VariantType type) {
        if (type == VariantType.OBJECT) {
            for (boolean more = firstField(); more; more = nextField()) {
                readKey();
                skip(next());
            }
        } else if (type == VariantType.ARRAY) {
            for (boolean more = firstElement(); more; more = nextElement()) {
                skip(next());
            }
        }
    }

    /** The array that holds a key, STRING, BINARY or UUID, until the cursor moves. */
    public final byte[] text() {
        return text;
    }

    public final int textStart() {
        return textStart;
    }

    public final int textLength() {
        return textLength;
    }

    public final boolean textEquals(byte[] expected) {
        return textLength == expected.length && Bytes.equal(text, textStart, expected, 0, textLength);
    }

    /** A LONG, a BOOLEAN as 0 or 1, a date, time or timestamp, or the digits of a DECIMAL that is not wide. */
    public final long longValue() {
        return longValue;
    }

    public final int scale() {
        return scale;
    }

    /** A DOUBLE or FLOAT. */
    public final double doubleValue() {
        return doubleValue;
    }

    /** Whether a DECIMAL must be read with {@link #decimalValue}. */
    public final boolean isWideDecimal() {
        return wideDecimal != null;
    }

    public final BigDecimal decimalValue() {
        return wideDecimal != null ? wideDecimal : BigDecimal.valueOf(longValue, scale);
    }
}
