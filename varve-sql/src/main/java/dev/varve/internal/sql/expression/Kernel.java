package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Vector;

/** The work of a scalar function. One kernel serves every thread, so it keeps no state between calls. */
public interface Kernel {
    /** One value for each row. */
    Vector apply(Arguments arguments);
}
