/** Everything that touches Delta Kernel, which is loaded only when one of these jobs comes up. */
@NullMarked
package dev.varve.internal.delta.kernel;

import org.jspecify.annotations.NullMarked;
