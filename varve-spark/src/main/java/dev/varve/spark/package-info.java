/** The classes that Spark's settings and {@code format(...)} name. */
@NullMarked
package dev.varve.spark;

import org.jspecify.annotations.NullMarked;
