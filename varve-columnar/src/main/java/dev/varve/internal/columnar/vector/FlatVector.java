package dev.varve.internal.columnar.vector;

import org.jspecify.annotations.Nullable;

/** A vector that holds its values in arrays, with a flag for each NULL. What a NULL row holds is arbitrary. */
public abstract class FlatVector extends Vector {
    private final boolean @Nullable [] nulls;

    FlatVector(int size, boolean @Nullable [] nulls) {
        super(size);
        this.nulls = nulls;
    }

    @Override
    public final boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    @Override
    public final boolean @Nullable [] nulls() {
        return nulls;
    }

    /** The same values under other NULL flags, which must include this vector's. */
    public abstract FlatVector withNulls(boolean @Nullable [] nulls);

    final boolean @Nullable [] takeNulls(int[] rows) {
        return Nulls.take(nulls, rows);
    }
}
