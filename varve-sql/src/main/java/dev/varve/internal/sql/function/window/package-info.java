/** The window functions, and aggregates over frames. */
@NullMarked
package dev.varve.internal.sql.function.window;

import org.jspecify.annotations.NullMarked;
