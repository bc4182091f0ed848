package dev.varve.variant;

/**
 * The type of a variant value. The encoding has four widths of integer and three of decimal; the width is a matter of
 * storage, so each of those groups is one type here.
 */
public enum VariantType {
    OBJECT,
    ARRAY,
    /** JSON's {@code null}, which is a value, unlike SQL's NULL. */
    NULL,
    BOOLEAN,
    /** A signed integer of up to 64 bits. */
    LONG,
    /** An exact number of up to 38 digits. */
    DECIMAL,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    /** Days since 1970-01-01. */
    DATE,
    /** Microseconds since midnight. */
    TIME,
    /** An instant, in microseconds since the epoch. */
    TIMESTAMP,
    /** A date and time without a time zone, in microseconds. */
    TIMESTAMP_NTZ,
    /** An instant, in nanoseconds since the epoch. */
    TIMESTAMP_NANOS,
    /** A date and time without a time zone, in nanoseconds. */
    TIMESTAMP_NANOS_NTZ,
    UUID;

    /** Whether this is {@link #OBJECT} or {@link #ARRAY}. */
    public boolean isContainer() {
        return this == OBJECT || this == ARRAY;
    }
}
