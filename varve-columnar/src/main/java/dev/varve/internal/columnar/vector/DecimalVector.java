package dev.varve.internal.columnar.vector;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Decimals of a type with more than 18 digits. Few values of such a type are that long, so each is an unscaled long
 * unless it has to be more.
 */
public final class DecimalVector extends FlatVector {
    private static final int BYTES_PER_LARGE_VALUE = 72;

    private final int scale;
    private final long[] unscaled;
    private final @Nullable BigDecimal @Nullable [] large;

    /** {@code large} has the rows that do not fit {@code unscaled}, and may be null if there are none. */
    public DecimalVector(
            int size, int scale, long[] unscaled, @Nullable BigDecimal @Nullable [] large, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.scale = scale;
        this.unscaled = unscaled;
        this.large = large;
    }

    public boolean isLarge(int row) {
        return large != null && large[row] != null;
    }

    /** The digits of a row that is neither NULL nor large. */
    public long unscaled(int row) {
        return unscaled[row];
    }

    /** The digits of every row, or null if some may be large. */
    public @Nullable LongVector unscaled() {
        return large == null ? new LongVector(size(), unscaled, nulls()) : null;
    }

    /** The value of a row that is not NULL. */
    public BigDecimal get(int row) {
        BigDecimal value = large == null ? null : large[row];
        return value != null ? value : BigDecimal.valueOf(unscaled[row], scale);
    }

    @Override
    public DecimalVector take(int[] rows) {
        @Nullable BigDecimal[] taken = null;
        if (large != null) {
            taken = new BigDecimal[rows.length];
            for (int i = 0; i < rows.length; i++) {
                taken[i] = large[rows[i]];
            }
        }
        return new DecimalVector(
                rows.length, scale, LongVector.of(unscaled).take(rows).values(), taken, takeNulls(rows));
    }

    @Override
    public DecimalVector withNulls(boolean @Nullable [] nulls) {
        return new DecimalVector(size(), scale, unscaled, large, nulls);
    }

    @Override
    public long retainedBytes() {
        return 9L * unscaled.length + (large == null ? 0 : (long) BYTES_PER_LARGE_VALUE * size());
    }
}
