/** Values in the Parquet Variant encoding: parse, build, look up and print them. */
@NullMarked
package dev.varve.variant;

import org.jspecify.annotations.NullMarked;
