/** Conversions between SQL types, and from and to variants. */
@NullMarked
package dev.varve.internal.columnar.cast;

import org.jspecify.annotations.NullMarked;
