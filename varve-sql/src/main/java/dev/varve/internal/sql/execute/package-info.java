/** The operators: vectorized, on all cores, and spilling past the memory budget. */
@NullMarked
package dev.varve.internal.sql.execute;

import org.jspecify.annotations.NullMarked;
