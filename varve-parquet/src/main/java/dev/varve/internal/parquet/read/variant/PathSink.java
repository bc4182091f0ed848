package dev.varve.internal.parquet.read.variant;

import dev.varve.variant.VariantType;

/** Takes the values at one path of many variants. The first scalar comes first; the others come in no order. */
public interface PathSink {
    /** A value in the binary encoding. An object may be only the unshredded fields of one. */
    void add(byte[] metadata, int metadataOffset, byte[] value, int offset);

    /** A scalar in the binary encoding that occurs so many times. */
    void addScalar(byte[] value, int times);

    /** Whether scalars of this type may be only counted. */
    default boolean ignoresValuesOf(VariantType type) {
        return false;
    }

    /** Objects or arrays whose content goes to {@link #field} or {@link #elements}, nulls, or scalars whose values are ignored. */
    void addCount(VariantType type, int count);

    /** The sink of a field, to be used until the next call on this one. */
    PathSink field(byte[] key);

    PathSink elements();
}
