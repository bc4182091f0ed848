package dev.varve.internal.variant;

/** What a {@link VariantWriter} does with an object that has a key twice. */
public enum DuplicateKeys {
    FAIL,
    LAST_WINS,
    /** The values become an array, in their order. */
    COLLECT
}
