/** Builders that grow a vector a value at a time. */
@NullMarked
package dev.varve.internal.columnar.build;

import org.jspecify.annotations.NullMarked;
