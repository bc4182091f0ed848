/** Immutable columns of values, and batches of them. */
@NullMarked
package dev.varve.internal.columnar.vector;

import org.jspecify.annotations.NullMarked;
