/** The JDBC driver, for addresses of the form {@code jdbc:varve:FOLDER}. */
@NullMarked
package dev.varve.jdbc;

import org.jspecify.annotations.NullMarked;
