/** Operators and the functions that the planner itself builds on. */
@NullMarked
package dev.varve.internal.sql.function.core;

import org.jspecify.annotations.NullMarked;
