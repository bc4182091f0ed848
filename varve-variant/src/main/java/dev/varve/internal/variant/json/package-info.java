/** JSON text to variants and back. */
@NullMarked
package dev.varve.internal.variant.json;

import org.jspecify.annotations.NullMarked;
