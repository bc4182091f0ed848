/** Typed expressions, and their evaluation over batches. */
@NullMarked
package dev.varve.internal.sql.expression;

import org.jspecify.annotations.NullMarked;
