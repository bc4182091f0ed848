package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.FlatVector;

/** Numbers the distinct values of a column in key form from zero, as they first appear. NULL is one of them. */
public abstract sealed class Interner permits LongInterner, BytesInterner {
    /** What {@link #find} gives for a value that was never interned. */
    public static final int MISSING = -1;

    int nullCode = MISSING;

    public static Interner of(DataType type) {
        return type.storage() == Storage.LONG || type.storage() == Storage.DOUBLE
                ? new LongInterner()
                : new BytesInterner();
    }

    /** The code of each row, with new codes for new values. */
    public final int[] intern(FlatVector keys) {
        return codes(keys, true);
    }

    /** The code of each row. Safe for several threads once nothing more is interned. */
    public final int[] find(FlatVector keys) {
        return codes(keys, false);
    }

    abstract int[] codes(FlatVector keys, boolean insert);

    public abstract int size();

    /** The values, by code. */
    public abstract FlatVector values();

    public abstract long retainedBytes();

    final int codeOfNull(VectorBuilder values, boolean insert) {
        if (nullCode == MISSING && insert) {
            nullCode = values.size();
            values.appendNull();
        }
        return nullCode;
    }
}
