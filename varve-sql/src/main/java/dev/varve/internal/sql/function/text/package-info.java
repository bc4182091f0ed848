/** The functions of strings and binary values. */
@NullMarked
package dev.varve.internal.sql.function.text;

import org.jspecify.annotations.NullMarked;
