/** Writes: executors make the files, and the driver makes the one commit that names them. */
@NullMarked
package dev.varve.internal.spark.write;

import org.jspecify.annotations.NullMarked;
