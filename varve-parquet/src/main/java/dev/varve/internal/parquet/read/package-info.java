/** Scans of Parquet files into batches of lazy columns. */
@NullMarked
package dev.varve.internal.parquet.read;

import org.jspecify.annotations.NullMarked;
