package dev.varve.internal.columnar.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Operations on NULL flags, where a null array means that no row is NULL. */
public final class Nulls {
    private Nulls() {}

    public static boolean @Nullable [] take(boolean @Nullable [] nulls, int[] rows) {
        if (nulls == null) {
            return null;
        }
        boolean[] taken = new boolean[rows.length];
        boolean any = false;
        for (int i = 0; i < rows.length; i++) {
            boolean isNull = nulls[rows[i]];
            taken[i] = isNull;
            any |= isNull;
        }
        return any ? taken : null;
    }

    /** The rows that are NULL on either side. The result may be one of the arguments. */
    public static boolean @Nullable [] union(boolean @Nullable [] left, boolean @Nullable [] right, int size) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        boolean[] either = new boolean[size];
        for (int i = 0; i < size; i++) {
            either[i] = left[i];
            either[i] |= right[i];
        }
        return either;
    }

    /** Flags that the caller may change. */
    public static boolean[] copy(boolean @Nullable [] nulls, int size) {
        return nulls == null ? new boolean[size] : Arrays.copyOf(nulls, size);
    }

    /** The vector with the flagged rows NULL as well. */
    public static Vector mask(Vector vector, boolean @Nullable [] nulls) {
        if (nulls == null) {
            return vector;
        }
        Vector flat = vector.flat();
        return flat instanceof FlatVector values
                ? values.withNulls(union(values.nulls(), nulls, flat.size()))
                : flat.asVariants().masked(nulls);
    }
}
