/** The actions of a Delta log, their replay into a table's state, and the atomic write of a commit. */
@NullMarked
package dev.varve.internal.delta.log;

import org.jspecify.annotations.NullMarked;
