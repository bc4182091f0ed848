/** Scans: planned on the driver, and read on the executors as columnar batches. */
@NullMarked
package dev.varve.internal.spark.read;

import org.jspecify.annotations.NullMarked;
