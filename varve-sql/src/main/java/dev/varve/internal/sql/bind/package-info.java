/** From the syntax tree to a typed plan: names, types, and Spark's rules for what is allowed. */
@NullMarked
package dev.varve.internal.sql.bind;

import org.jspecify.annotations.NullMarked;
