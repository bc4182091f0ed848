/** Variants read lazily from their shredded columns. */
@NullMarked
package dev.varve.internal.parquet.read.variant;

import org.jspecify.annotations.NullMarked;
