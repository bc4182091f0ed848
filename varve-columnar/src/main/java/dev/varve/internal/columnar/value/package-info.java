/** Single values: their arithmetic, their boxed form, and their text as Spark reads and prints it. */
@NullMarked
package dev.varve.internal.columnar.value;

import org.jspecify.annotations.NullMarked;
