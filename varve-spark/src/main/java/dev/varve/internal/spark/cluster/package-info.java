/** What the driver and the executors both need: file systems, types, and a table's description in transit. */
@NullMarked
package dev.varve.internal.spark.cluster;

import org.jspecify.annotations.NullMarked;
