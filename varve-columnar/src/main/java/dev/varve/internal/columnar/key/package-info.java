/** Comparing, hashing, grouping and sorting, written once for longs and once for bytes. */
@NullMarked
package dev.varve.internal.columnar.key;

import org.jspecify.annotations.NullMarked;
