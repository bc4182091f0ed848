package dev.varve.internal.parquet.shred;

import dev.varve.internal.columnar.type.DataType;
import java.util.Map;

/** What the {@code typed_value} of a variant, or of a part of one, holds. Whatever does not fit goes to {@code value}. */
public sealed interface Shredding {
    Shredding NONE = new None();

    /** No {@code typed_value}. */
    record None() implements Shredding {}

    record Scalar(DataType type) implements Shredding {}

    /** The fields that get columns; there is at least one. */
    record Fields(Map<String, Shredding> fields) implements Shredding {}

    record Elements(Shredding element) implements Shredding {}
}
