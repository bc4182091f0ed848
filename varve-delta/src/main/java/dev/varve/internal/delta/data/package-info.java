/** A table's data files: writing them, and their partition values and statistics. */
@NullMarked
package dev.varve.internal.delta.data;

import org.jspecify.annotations.NullMarked;
