/** The exception through which Varve reports what a user can fix. */
@NullMarked
package dev.varve.error;

import org.jspecify.annotations.NullMarked;
