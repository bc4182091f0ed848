/** The metadata of a Parquet file, parsed from Thrift only as far as a scan needs it. */
@NullMarked
package dev.varve.internal.parquet.read.format;

import org.jspecify.annotations.NullMarked;
