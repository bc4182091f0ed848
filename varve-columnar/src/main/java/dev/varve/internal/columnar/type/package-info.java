/** The SQL types. */
@NullMarked
package dev.varve.internal.columnar.type;

import org.jspecify.annotations.NullMarked;
