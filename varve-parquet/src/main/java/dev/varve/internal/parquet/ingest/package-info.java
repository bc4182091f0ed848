/** Turns JSON and XML files into batches of variants, on all cores. */
@NullMarked
package dev.varve.internal.parquet.ingest;

import org.jspecify.annotations.NullMarked;
