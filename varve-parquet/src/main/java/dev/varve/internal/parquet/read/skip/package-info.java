/** Predicates, and the proof from statistics that no row of a file, row group or page can satisfy one. */
@NullMarked
package dev.varve.internal.parquet.read.skip;

import org.jspecify.annotations.NullMarked;
