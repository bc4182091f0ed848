/** Chooses how a variant column is split into typed columns, and splits it. */
@NullMarked
package dev.varve.internal.parquet.shred;

import org.jspecify.annotations.NullMarked;
