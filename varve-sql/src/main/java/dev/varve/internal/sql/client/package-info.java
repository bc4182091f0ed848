/** What the Java API, the JDBC driver and the command line share. */
@NullMarked
package dev.varve.internal.sql.client;

import org.jspecify.annotations.NullMarked;
