package dev.varve.internal.parquet.read.format;

/** How a leaf's values are stored, in the order of the format's numbers. */
public enum PhysicalType {
    BOOLEAN,
    INT32,
    INT64,
    INT96,
    FLOAT,
    DOUBLE,
    BYTE_ARRAY,
    FIXED_LEN_BYTE_ARRAY;

    static final PhysicalType[] ALL = values();
}
