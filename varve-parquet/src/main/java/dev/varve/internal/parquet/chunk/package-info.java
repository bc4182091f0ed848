/** A tree of Parquet columns that takes values and turns them into pages and column chunks. */
@NullMarked
package dev.varve.internal.parquet.chunk;

import org.jspecify.annotations.NullMarked;
