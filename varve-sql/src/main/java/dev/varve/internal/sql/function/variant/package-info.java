/** The functions of the VARIANT type. */
@NullMarked
package dev.varve.internal.sql.function.variant;

import org.jspecify.annotations.NullMarked;
