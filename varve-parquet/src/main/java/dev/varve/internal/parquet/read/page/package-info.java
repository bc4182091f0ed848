/** Decoding of Parquet pages into levels and values. */
@NullMarked
package dev.varve.internal.parquet.read.page;

import org.jspecify.annotations.NullMarked;
