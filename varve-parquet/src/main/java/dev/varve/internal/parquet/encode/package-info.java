/** Parquet's byte-level encodings, in the direction of writing. */
@NullMarked
package dev.varve.internal.parquet.encode;

import org.jspecify.annotations.NullMarked;
