package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;

/** The running state of one aggregate for many groups. One thread uses it. An array of groups may outrun its rows. */
public interface Accumulator {
    /** Makes room for this many groups. Comes before any call that names them. */
    void reserve(int groupCount);

    /** Adds each row of the arguments to its group. */
    void add(int[] groups, Batch arguments);

    /** Whether a row whose first argument is NULL changes nothing, and so need not be added. */
    default boolean ignoresNulls() {
        return false;
    }

    /** Whether it keeps its argument for every row, so that storing the rows first reads nothing more. */
    default boolean keepsEveryRow() {
        return false;
    }

    /** Adds each row of another accumulator's {@link #states} to its group. */
    void merge(int[] groups, Vector states);

    /** The state of each group, as values of the function's state type. */
    Vector states(int groupCount);

    Vector results(int groupCount);

    long retainedBytes();
}
