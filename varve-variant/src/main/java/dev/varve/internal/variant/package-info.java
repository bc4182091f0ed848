/** The Variant encoding on raw bytes, for loops that cannot afford an object per value. */
@NullMarked
package dev.varve.internal.variant;

import org.jspecify.annotations.NullMarked;
