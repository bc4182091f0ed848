package dev.varve.internal.variant;

import static dev.varve.internal.variant.VariantFormat.BASIC_ARRAY;
import static dev.varve.internal.variant.VariantFormat.BASIC_OBJECT;
import static dev.varve.internal.variant.VariantFormat.BASIC_PRIMITIVE;
import static dev.varve.internal.variant.VariantFormat.BASIC_SHORT_STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.UUID;

/**
 * Reads the encoded value that starts at {@code offset}, without allocating. A nested value is another offset into the
 * same array. The caller checks {@link #type} before it calls a getter.
 *
 * <pre>
 * object: header | count | count field ids | count + 1 offsets | values
 * array:  header | count | count + 1 offsets | values
 * </pre>
 *
 * <p>Bytes that {@link VariantValidator} has not passed may raise {@link IndexOutOfBoundsException}, which callers turn
 * into {@link VariantErrors#truncated}. Lengths are checked against the array, so none leads to a huge allocation.
 */
@Inline
public final class Values {
    /** What a lookup returns in place of an offset when there is no such value. */
    public static final int MISSING = -1;

    private static final int MAX_FIELDS_SEARCHED_LINEARLY = 32;
    private static final VariantType[] PRIMITIVE_TYPES = {
        VariantType.NULL, VariantType.BOOLEAN, VariantType.BOOLEAN, VariantType.LONG, VariantType.LONG,
        VariantType.LONG, VariantType.LONG, VariantType.DOUBLE, VariantType.DECIMAL, VariantType.DECIMAL,
        VariantType.DECIMAL, VariantType.DATE, VariantType.TIMESTAMP, VariantType.TIMESTAMP_NTZ, VariantType.FLOAT,
        VariantType.BINARY, VariantType.STRING, VariantType.TIME, VariantType.TIMESTAMP_NANOS,
                VariantType.TIMESTAMP_NANOS_NTZ,
        VariantType.UUID
    };
    /** By primitive id, the bytes after the header; for BINARY and STRING, those of the length. */
    private static final byte[] PRIMITIVE_BYTES = {0, 0, 0, 1, 2, 4, 8, 8, 5, 9, 17, 4, 8, 8, 4, 4, 4, 8, 8, 8, 16};

    private Values() {}

    public static VariantType type(byte[] value, int offset) {
        return switch (value[offset] & 3) {
            case BASIC_SHORT_STRING -> VariantType.STRING;
            case BASIC_OBJECT -> VariantType.OBJECT;
            case BASIC_ARRAY -> VariantType.ARRAY;
            default -> PRIMITIVE_TYPES[primitiveId(value, offset)];
        };
    }

    public static boolean isNull(byte[] value, int offset) {
        return value[offset] == 0;
    }

    public static boolean isObject(byte[] value, int offset) {
        return (value[offset] & 3) == BASIC_OBJECT;
    }

    public static boolean isArray(byte[] value, int offset) {
        return (value[offset] & 3) == BASIC_ARRAY;
    }

    public static boolean isContainer(byte[] value, int offset) {
        return (value[offset] & 3) >= BASIC_OBJECT;
    }

    private static int primitiveId(byte[] value, int offset) {
        int id = value[offset] >> 2 & 0x3F;
        if (id >= PRIMITIVE_TYPES.length) {
            throw VariantErrors.malformed("type " + id + " is unknown");
        }
        return id;
    }

    public static boolean getBoolean(byte[] value, int offset) {
        return value[offset] == VariantFormat.TRUE << 2;
    }

    /** An integer of any width, or the days, microseconds or nanoseconds of a date, time or timestamp. */
    public static long getLong(byte[] value, int offset) {
        return switch (value[offset] >> 2) {
            case VariantFormat.INT8 -> value[offset + 1];
            case VariantFormat.INT16 -> (short) Bytes.getUnsigned(value, offset + 1, 2);
            case VariantFormat.INT32, VariantFormat.DATE -> Bytes.getInt(value, offset + 1);
            default -> Bytes.getLong(value, offset + 1);
        };
    }

    public static double getDouble(byte[] value, int offset) {
        return Double.longBitsToDouble(Bytes.getLong(value, offset + 1));
    }

    public static float getFloat(byte[] value, int offset) {
        return Float.intBitsToFloat(Bytes.getInt(value, offset + 1));
    }

    public static int decimalScale(byte[] value, int offset) {
        int scale = value[offset + 1] & 0xFF;
        if (scale > VariantFormat.MAX_DECIMAL_DIGITS) {
            throw VariantErrors.malformed("a decimal has scale " + scale);
        }
        return scale;
    }

    /** Whether a decimal takes sixteen bytes, and so must be read with {@link #getDecimal}. */
    public static boolean isWideDecimal(byte[] value, int offset) {
        return value[offset] == VariantFormat.DECIMAL16 << 2;
    }

    /** The digits of a decimal that is not wide. */
    public static long decimalUnscaled(byte[] value, int offset) {
        return value[offset] == VariantFormat.DECIMAL4 << 2
                ? Bytes.getInt(value, offset + 2)
                : Bytes.getLong(value, offset + 2);
    }

    /** A decimal at its stored scale. Trailing zeros depend on the layout, so they must never reach an answer. */
    public static BigDecimal getDecimal(byte[] value, int offset) {
        if (!isWideDecimal(value, offset)) {
            return BigDecimal.valueOf(decimalUnscaled(value, offset), decimalScale(value, offset));
        }
        byte[] bigEndian = new byte[16];
        for (int i = 0; i < bigEndian.length; i++) {
            bigEndian[i] = value[offset + 17 - i];
        }
        BigDecimal decimal = new BigDecimal(new BigInteger(bigEndian), decimalScale(value, offset));
        if (decimal.precision() > VariantFormat.MAX_DECIMAL_DIGITS) {
            throw VariantErrors.malformed("a decimal has more than 38 digits");
        }
        return decimal;
    }

    public static UUID getUuid(byte[] value, int offset) {
        return new UUID(
                Long.reverseBytes(Bytes.getLong(value, offset + 1)),
                Long.reverseBytes(Bytes.getLong(value, offset + 9)));
    }

    /** Where in the array the bytes of a STRING or BINARY start. */
    public static int stringStart(byte[] value, int offset) {
        return offset + ((value[offset] & 3) == BASIC_SHORT_STRING ? 1 : 5);
    }

    /** The number of bytes in a STRING or BINARY. */
    public static int stringLength(byte[] value, int offset) {
        return (value[offset] & 3) == BASIC_SHORT_STRING
                ? value[offset] >> 2 & 0x3F
                : checkedLength(value, offset + 5, Bytes.getInt(value, offset + 1));
    }

    public static String getString(byte[] value, int offset) {
        return new String(value, stringStart(value, offset), stringLength(value, offset), UTF_8);
    }

    /** The number of fields of an object or elements of an array. */
    public static int size(byte[] value, int offset) {
        return countWidth(value[offset]) == 1
                ? value[offset + 1] & 0xFF
                : checkedLength(value, offset, Bytes.getInt(value, offset + 1));
    }

    static int countWidth(int header) {
        return (header & ((header & 3) == BASIC_OBJECT ? 0x40 : 0x10)) == 0 ? 1 : 4;
    }

    static int idWidth(int header) {
        return (header & 3) == BASIC_OBJECT ? (header >> 4 & 3) + 1 : 0;
    }

    static int offsetWidth(int header) {
        return (header >> 2 & 3) + 1;
    }

    /** The metadata id of the key of an object's field; fields are in key order. */
    public static int fieldId(byte[] value, int offset, int index) {
        int header = value[offset];
        int width = idWidth(header);
        return Bytes.getUnsigned(value, offset + 1 + countWidth(header) + index * width, width);
    }

    /** The offset of an object's field or an array's element. The index {@link #size} gives the container's end. */
    public static int child(byte[] value, int offset, int index) {
        int header = value[offset];
        int size = size(value, offset);
        int width = offsetWidth(header);
        long offsets = offset + 1 + countWidth(header) + (long) size * idWidth(header);
        long values = offsets + (size + 1L) * width;
        checkedLength(value, 0, values);
        int relative = Bytes.getUnsigned(value, (int) offsets + index * width, width);
        return checkedLength(value, 0, values + Integer.toUnsignedLong(relative));
    }

    /** The bytes of a container that come before its values. */
    static int headerLength(byte[] value, int offset) {
        int header = value[offset];
        long size = size(value, offset);
        return checkedLength(
                value, offset, 1 + countWidth(header) + size * idWidth(header) + (size + 1) * offsetWidth(header));
    }

    /** The offset of an element, or {@link #MISSING} if the value is no array or is too short. */
    public static int element(byte[] value, int offset, int index) {
        return isArray(value, offset) && index >= 0 && index < size(value, offset)
                ? child(value, offset, index)
                : MISSING;
    }

    /** The offset of a field, or {@link #MISSING} if the value is no object or lacks the key. */
    public static int field(byte[] metadata, int metadataOffset, byte[] value, int offset, byte[] key) {
        if (!isObject(value, offset)) {
            return MISSING;
        }
        int size = size(value, offset);
        if (size > MAX_FIELDS_SEARCHED_LINEARLY && !sortsDifferentlyInUtf16(key)) {
            return search(metadata, metadataOffset, value, offset, size, key);
        }
        int header = value[offset];
        int ids = offset + 1 + countWidth(header);
        int index = Metadata.indexOf(metadata, metadataOffset, value, ids, idWidth(header), size, key);
        return index < 0 ? MISSING : child(value, offset, index);
    }

    private static int search(byte[] metadata, int metadataOffset, byte[] value, int offset, int size, byte[] key) {
        int low = 0;
        int high = size - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int id = fieldId(value, offset, middle);
            int start = Metadata.keyStart(metadata, metadataOffset, id);
            int order = Bytes.compare(
                    metadata, start, Metadata.keyLength(metadata, metadataOffset, id), key, 0, key.length);
            if (order == 0) {
                return child(value, offset, middle);
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return MISSING;
    }

    /** Spark sorts keys as UTF-16, which disagrees with the format only about characters from U+E000 up. */
    private static boolean sortsDifferentlyInUtf16(byte[] key) {
        for (byte unit : key) {
            if ((unit & 0xFF) >= 0xEE) {
                return true;
            }
        }
        return false;
    }

    /** The offset of the value at a path, or {@link #MISSING}. */
    public static int find(byte[] metadata, int metadataOffset, byte[] value, int offset, VariantPath path) {
        int found = offset;
        for (int i = 0; i < path.size() && found != MISSING; i++) {
            VariantPath.Step step = path.step(i);
            found = step instanceof VariantPath.Key key
                    ? field(metadata, metadataOffset, value, found, key.utf8())
                    : element(value, found, ((VariantPath.Index) step).index());
        }
        return found;
    }

    /** The length of the whole value in bytes, in constant time. */
    public static int byteLength(byte[] value, int offset) {
        int basicType = value[offset] & 3;
        if (basicType >= BASIC_OBJECT) {
            return child(value, offset, size(value, offset)) - offset;
        }
        if (basicType == BASIC_PRIMITIVE) {
            int id = primitiveId(value, offset);
            if (id != VariantFormat.STRING && id != VariantFormat.BINARY) {
                return checkedLength(value, offset, 1 + PRIMITIVE_BYTES[id]);
            }
        }
        return checkedLength(value, offset, stringStart(value, offset) - offset + stringLength(value, offset));
    }

    static int checkedLength(byte[] bytes, int offset, long length) {
        if (length < 0 || length > bytes.length - offset) {
            throw VariantErrors.truncated();
        }
        return (int) length;
    }
}
