/** What each kind of statement does. */
@NullMarked
package dev.varve.internal.sql.command;

import org.jspecify.annotations.NullMarked;
