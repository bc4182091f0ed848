/** XML elements to variants. */
@NullMarked
package dev.varve.internal.variant.xml;

import org.jspecify.annotations.NullMarked;
