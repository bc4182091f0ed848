/** The one seam through which tables and Parquet files reach a file system. */
@NullMarked
package dev.varve.internal.parquet.io;

import org.jspecify.annotations.NullMarked;
