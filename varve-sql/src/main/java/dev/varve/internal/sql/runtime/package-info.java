/** What a running statement draws on: memory, spill files, cancellation and counters. */
@NullMarked
package dev.varve.internal.sql.runtime;

import org.jspecify.annotations.NullMarked;
