/** The aggregate functions and their accumulators. */
@NullMarked
package dev.varve.internal.sql.function.aggregate;

import org.jspecify.annotations.NullMarked;
