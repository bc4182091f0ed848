package dev.varve.internal.variant;

/**
 * Constants of the Parquet Variant encoding. A value's first byte holds a basic type in its low two bits. The other
 * six hold a primitive's id, a short string's length, or the widths of a container's fields.
 */
public final class VariantFormat {
    public static final int MAX_BYTES = 128 << 20;

    /** Only JSON text longer than this can exceed that once encoded, which encoding all of it will show. */
    public static final int MAX_SAFE_JSON_BYTES = MAX_BYTES / 8;

    public static final int MAX_DEPTH = 1000;
    public static final int MAX_DECIMAL_DIGITS = 38;
    public static final int MAX_LONG_DECIMAL_DIGITS = 18;

    static final int VERSION = 1;
    static final int SORTED_KEYS = 0x10;
    static final int MAX_SHORT_STRING_BYTES = 63;

    static final int BASIC_PRIMITIVE = 0;
    static final int BASIC_SHORT_STRING = 1;
    static final int BASIC_OBJECT = 2;
    static final int BASIC_ARRAY = 3;

    static final int NULL = 0;
    static final int TRUE = 1;
    static final int FALSE = 2;
    static final int INT8 = 3;
    static final int INT16 = 4;
    static final int INT32 = 5;
    static final int INT64 = 6;
    static final int DOUBLE = 7;
    static final int DECIMAL4 = 8;
    static final int DECIMAL8 = 9;
    static final int DECIMAL16 = 10;
    static final int DATE = 11;
    static final int TIMESTAMP = 12;
    static final int TIMESTAMP_NTZ = 13;
    static final int FLOAT = 14;
    static final int BINARY = 15;
    static final int STRING = 16;
    static final int TIME = 17;
    static final int TIMESTAMP_NANOS = 18;
    static final int TIMESTAMP_NANOS_NTZ = 19;
    static final int UUID = 20;

    private static final long[] POWERS_OF_TEN = new long[MAX_LONG_DECIMAL_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
        }
    }

    private VariantFormat() {}

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Whether the value has at most this many decimal digits, from 0 to 18. */
    public static boolean fitsDigits(long value, int digits) {
        return value < POWERS_OF_TEN[digits] && value > -POWERS_OF_TEN[digits];
    }

    /** The fewest bytes that hold a size, offset or id. */
    static int widthOf(int unsigned) {
        return (39 - Integer.numberOfLeadingZeros(unsigned | 1)) >>> 3;
    }
}
