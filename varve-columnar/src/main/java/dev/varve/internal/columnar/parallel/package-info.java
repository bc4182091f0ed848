/** Streams of batches, cut into pieces that cores take in turn. */
@NullMarked
package dev.varve.internal.columnar.parallel;

import org.jspecify.annotations.NullMarked;
