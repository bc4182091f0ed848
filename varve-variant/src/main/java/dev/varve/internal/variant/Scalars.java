package dev.varve.internal.variant;

import dev.varve.error.VarveException;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;

/** Appends scalar values in the Variant encoding, each at the least width that holds it. */
public final class Scalars {
    private static final int MAX_INT_DECIMAL_DIGITS = 9;

    private Scalars() {}

    public static void appendNull(ByteBuilder out) {
        out.appendByte(VariantFormat.NULL << 2);
    }

    public static void appendBoolean(ByteBuilder out, boolean value) {
        out.appendByte((value ? VariantFormat.TRUE : VariantFormat.FALSE) << 2);
    }

    public static void appendLong(ByteBuilder out, long value) {
        int widthLog = value == (byte) value ? 0 : value == (short) value ? 1 : value == (int) value ? 2 : 3;
        append(out, VariantFormat.INT8 + widthLog, value, 1 << widthLog);
    }

    public static void appendDouble(ByteBuilder out, double value) {
        append(out, VariantFormat.DOUBLE, Double.doubleToLongBits(value), Long.BYTES);
    }

    public static void appendFloat(ByteBuilder out, float value) {
        append(out, VariantFormat.FLOAT, Float.floatToIntBits(value), Integer.BYTES);
    }

    /** A date, time or timestamp, as its days, microseconds or nanoseconds. */
    public static void appendTemporal(ByteBuilder out, VariantType type, long value) {
        int id = switch (type) {
            case DATE -> VariantFormat.DATE;
            case TIME -> VariantFormat.TIME;
            case TIMESTAMP -> VariantFormat.TIMESTAMP;
            case TIMESTAMP_NTZ -> VariantFormat.TIMESTAMP_NTZ;
            case TIMESTAMP_NANOS -> VariantFormat.TIMESTAMP_NANOS;
            case TIMESTAMP_NANOS_NTZ -> VariantFormat.TIMESTAMP_NANOS_NTZ;
            default -> throw new IllegalArgumentException(type + " is not a temporal type");
        };
        if (type == VariantType.DATE && value != (int) value) {
            throw new VarveException("DATETIME_OVERFLOW", "A date must lie within 2^31 days of 1970.");
        }
        append(out, id, value, type == VariantType.DATE ? Integer.BYTES : Long.BYTES);
    }

    /** A decimal with a scale from 0 to 38. */
    public static void appendDecimal(ByteBuilder out, long unscaled, int scale) {
        if (scale <= MAX_INT_DECIMAL_DIGITS && VariantFormat.fitsDigits(unscaled, MAX_INT_DECIMAL_DIGITS)) {
            append(out, VariantFormat.DECIMAL4, unscaled << 8 | scale, 5);
            return;
        }
        boolean wide = scale > VariantFormat.MAX_LONG_DECIMAL_DIGITS
                || !VariantFormat.fitsDigits(unscaled, VariantFormat.MAX_LONG_DECIMAL_DIGITS);
        append(out, wide ? VariantFormat.DECIMAL16 : VariantFormat.DECIMAL8, scale, 1);
        out.appendLong(unscaled);
        if (wide) {
            out.appendLong(unscaled >> 63);
        }
    }

    public static void appendDecimal(ByteBuilder out, BigDecimal value) {
        if (!fitsDecimal(value)) {
            throw new VarveException(
                    "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION",
                    "A variant's decimal has at most 38 digits, so it cannot hold " + value + ". Use a double.");
        }
        BigDecimal decimal = value.scale() < 0 ? value.setScale(0) : value;
        if (decimal.precision() <= VariantFormat.MAX_LONG_DECIMAL_DIGITS) {
            appendDecimal(out, decimal.unscaledValue().longValue(), decimal.scale());
        } else {
            append(out, VariantFormat.DECIMAL16, decimal.scale(), 1);
            out.appendLong(decimal.unscaledValue().longValue());
            out.appendLong(decimal.unscaledValue().shiftRight(Long.SIZE).longValue());
        }
    }

    public static boolean fitsDecimal(BigDecimal value) {
        return value.scale() <= VariantFormat.MAX_DECIMAL_DIGITS
                && value.precision() - Math.min(0L, value.scale()) <= VariantFormat.MAX_DECIMAL_DIGITS;
    }

    public static void appendString(ByteBuilder out, byte[] utf8, int offset, int length) {
        if (length <= VariantFormat.MAX_SHORT_STRING_BYTES) {
            out.appendByte(length << 2 | VariantFormat.BASIC_SHORT_STRING);
        } else {
            append(out, VariantFormat.STRING, length, Integer.BYTES);
        }
        out.append(utf8, offset, length);
    }

    public static void appendBinary(ByteBuilder out, byte[] bytes, int offset, int length) {
        append(out, VariantFormat.BINARY, length, Integer.BYTES);
        out.append(bytes, offset, length);
    }

    /** A UUID given as sixteen big-endian bytes. */
    public static void appendUuid(ByteBuilder out, byte[] bytes, int offset) {
        out.appendByte(VariantFormat.UUID << 2);
        out.append(bytes, offset, 16);
    }

    /** The scalar that the cursor has just read. */
    public static void append(ByteBuilder out, VariantType type, ValueCursor cursor) {
        switch (type) {
            case STRING -> appendString(out, cursor.text(), cursor.textStart(), cursor.textLength());
            case LONG -> appendLong(out, cursor.longValue());
            case NULL -> appendNull(out);
            case BOOLEAN -> appendBoolean(out, cursor.longValue() != 0);
            case DECIMAL -> {
                if (cursor.isWideDecimal()) {
                    appendDecimal(out, cursor.decimalValue());
                } else {
                    appendDecimal(out, cursor.longValue(), cursor.scale());
                }
            }
            case DOUBLE -> appendDouble(out, cursor.doubleValue());
            case FLOAT -> appendFloat(out, (float) cursor.doubleValue());
            case BINARY -> appendBinary(out, cursor.text(), cursor.textStart(), cursor.textLength());
            case UUID -> appendUuid(out, cursor.text(), cursor.textStart());
            default -> appendTemporal(out, type, cursor.longValue());
        }
    }

    private static void append(ByteBuilder out, int primitiveId, long payload, int width) {
        out.appendByte(primitiveId << 2);
        out.appendLowBytes(payload, width);
    }
}
