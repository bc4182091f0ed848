package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;

/** Evaluates one expression, batch after batch, on one thread. */
public interface Evaluator {
    /** One value for each row. The result is not lazy. */
    Vector evaluate(Batch batch);

    /** The rows for which a condition is true, in order. Where NULL is as good as false, AND and OR have less to do. */
    default int[] whereTrue(Batch batch) {
        return Selections.whereTrue(evaluate(batch));
    }

    /** The values of at least the first row, and of as many after it as are worth holding at once. */
    default Vector evaluateLeading(Batch batch) {
        return evaluate(batch);
    }

    /** The values as a vector that is evaluated when used, and only for the rows that are still selected then. */
    default Vector defer(Batch batch) {
        return new LazyVector(
                batch.size(),
                rows -> rows == null
                        ? evaluate(batch)
                        : rows.length > batch.size() ? evaluateRepeated(batch, rows) : evaluate(batch.select(rows)));
    }

    /** Computes each row once, however often an explode, join or lambda repeats it. */
    private Vector evaluateRepeated(Batch batch, int[] rows) {
        boolean[] isUsed = new boolean[batch.size()];
        for (int row : rows) {
            isUsed[row] = true;
        }
        int[] used = Rows.where(isUsed, isUsed.length, true);
        int[] positions = new int[isUsed.length];
        for (int i = 0; i < used.length; i++) {
            positions[used[i]] = i;
        }
        return evaluate(Selections.keep(batch, used)).take(Rows.take(positions, rows));
    }
}
