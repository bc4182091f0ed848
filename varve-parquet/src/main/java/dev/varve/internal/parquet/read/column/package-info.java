/** Cached access to the columns of a row group, a window of rows at a time. */
@NullMarked
package dev.varve.internal.parquet.read.column;

import org.jspecify.annotations.NullMarked;
