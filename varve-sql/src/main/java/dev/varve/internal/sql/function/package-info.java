/** The catalogue of SQL functions, and what a definition has to work with. */
@NullMarked
package dev.varve.internal.sql.function;

import org.jspecify.annotations.NullMarked;
