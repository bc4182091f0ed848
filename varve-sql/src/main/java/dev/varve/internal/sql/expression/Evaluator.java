package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.Vector;

/** Evaluates one expression, batch after batch, on one thread. */
public interface Evaluator {
    /** One value for each row. The result is not lazy. */
    Vector evaluate(Batch batch);

    /** The values as a vector that is evaluated when used, and only for the rows that are still selected then. */
    default Vector defer(Batch batch) {
        return new LazyVector(batch.size(), rows -> evaluate(rows == null ? batch : batch.select(rows)));
    }
}
