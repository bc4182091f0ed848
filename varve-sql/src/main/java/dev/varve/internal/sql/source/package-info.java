/** What queries read: Delta tables, files and table functions. */
@NullMarked
package dev.varve.internal.sql.source;

import org.jspecify.annotations.NullMarked;
