/** The {@code varve} command. */
@NullMarked
package dev.varve.internal.cli;

import org.jspecify.annotations.NullMarked;
