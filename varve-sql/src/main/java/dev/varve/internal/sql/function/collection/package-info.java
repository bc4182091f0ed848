/** The functions of arrays and maps. */
@NullMarked
package dev.varve.internal.sql.function.collection;

import org.jspecify.annotations.NullMarked;
