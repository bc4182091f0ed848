/** The mathematical functions. */
@NullMarked
package dev.varve.internal.sql.function.number;

import org.jspecify.annotations.NullMarked;
