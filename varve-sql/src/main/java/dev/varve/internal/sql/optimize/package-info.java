/** Rewrites that make a plan runnable, and then quick. */
@NullMarked
package dev.varve.internal.sql.optimize;

import org.jspecify.annotations.NullMarked;
