/** The functions of dates, timestamps and intervals. */
@NullMarked
package dev.varve.internal.sql.function.time;

import org.jspecify.annotations.NullMarked;
