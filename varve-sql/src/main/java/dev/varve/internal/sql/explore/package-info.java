/** Finding out what a VARIANT column holds: its paths, their drift, and the paths that a query mistypes. */
@NullMarked
package dev.varve.internal.sql.explore;

import org.jspecify.annotations.NullMarked;
