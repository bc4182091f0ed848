/** Statements as they were written, before any name is resolved. */
@NullMarked
package dev.varve.internal.sql.ast;

import org.jspecify.annotations.NullMarked;
