/** Loading files into tables. */
@NullMarked
package dev.varve.internal.sql.load;

import org.jspecify.annotations.NullMarked;
