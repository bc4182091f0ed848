/** The warehouse folder: its schemas, tables and views. */
@NullMarked
package dev.varve.internal.sql.catalog;

import org.jspecify.annotations.NullMarked;
