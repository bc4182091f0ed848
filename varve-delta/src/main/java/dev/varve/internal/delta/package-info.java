/** Delta tables: snapshots to scan, and transactions that change them. */
@NullMarked
package dev.varve.internal.delta;

import org.jspecify.annotations.NullMarked;
