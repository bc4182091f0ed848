package dev.varve.internal.columnar.type;

/** The kind of flat vector that holds a type's values. */
public enum Storage {
    /** Booleans (0 or 1), integers, days, microseconds, intervals and the unscaled value of short decimals. */
    LONG,
    /** Doubles, and floats widened without loss. */
    DOUBLE,
    /** Decimals of more than 18 digits. */
    DECIMAL,
    /** UTF-8 text and binary values. */
    BYTES,
    /** Arrays, and maps as arrays of key and value. */
    ARRAY,
    STRUCT,
    VARIANT
}
