package dev.varve.internal.columnar.parallel;

import dev.varve.error.VarveException;
import org.jspecify.annotations.Nullable;

/** The flag by which one thread stops a statement that others are running. */
public final class Cancellation {
    private volatile @Nullable VarveException reason;

    public void cancel() {
        cancel(new VarveException("OPERATION_CANCELED", "The statement was cancelled and changed nothing."));
    }

    public void cancel(VarveException why) {
        reason = why;
    }

    /** Throws if the statement was cancelled. Call it once a batch. */
    public void check() {
        VarveException why = reason;
        if (why != null) {
            throw why;
        }
    }
}
