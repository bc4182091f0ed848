/** Writes batches of any type as Parquet files. */
@NullMarked
package dev.varve.internal.parquet.write;

import org.jspecify.annotations.NullMarked;
