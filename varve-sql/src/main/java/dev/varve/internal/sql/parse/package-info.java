/** From SQL text to the syntax tree, on the grammar in Sql.g4. */
@NullMarked
package dev.varve.internal.sql.parse;

import org.jspecify.annotations.NullMarked;
