package dev.varve.internal.parquet.read.column;

import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.page.Presence;

/** A leaf's values in a window: one for each filled slot. */
public record LeafValues(Presence presence, Vector values) {}
