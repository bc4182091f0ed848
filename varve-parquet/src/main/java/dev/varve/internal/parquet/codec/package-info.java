/** The compression codecs of Parquet pages. */
@NullMarked
package dev.varve.internal.parquet.codec;

import org.jspecify.annotations.NullMarked;
