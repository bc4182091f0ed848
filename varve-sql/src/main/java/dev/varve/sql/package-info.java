/** The Java API: open a {@link dev.varve.sql.Warehouse}, run SQL, read rows and append values. */
@NullMarked
package dev.varve.sql;

import org.jspecify.annotations.NullMarked;
