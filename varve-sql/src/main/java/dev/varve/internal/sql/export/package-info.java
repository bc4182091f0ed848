/** Writing results out, as text or Parquet. */
@NullMarked
package dev.varve.internal.sql.export;

import org.jspecify.annotations.NullMarked;
