package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;

/** Computes a value for each row of some whole, sorted partitions. */
public interface WindowFunction {
    Vector evaluate(Places rows, Batch arguments);

    /** Where each row stands. Ranges are of row numbers; a start is inside its range and an end is not. */
    interface Places {
        int size();

        int[] partitionStarts();

        int[] partitionEnds();

        /** A row's peers are the rows of its partition that ORDER BY does not tell from it. */
        int[] peerStarts();

        int[] peerEnds();

        int[] frameStarts();

        /** Never before the frame's start. */
        int[] frameEnds();
    }
}
