package dev.varve.internal.columnar.vector;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Decimals of more than 18 digits, each at the scale of its type. */
public final class DecimalVector extends FlatVector {
    private static final int BYTES_PER_VALUE = 72;

    private final BigDecimal[] values;

    public DecimalVector(int size, BigDecimal[] values, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The value of a row that is not NULL. */
    public BigDecimal get(int row) {
        return values[row];
    }

    @Override
    public DecimalVector take(int[] rows) {
        BigDecimal[] taken = new BigDecimal[rows.length];
        for (int i = 0; i < rows.length; i++) {
            taken[i] = values[rows[i]];
        }
        return new DecimalVector(rows.length, taken, takeNulls(rows));
    }

    @Override
    public DecimalVector withNulls(boolean @Nullable [] nulls) {
        return new DecimalVector(size(), values, nulls);
    }

    @Override
    public long retainedBytes() {
        return (long) BYTES_PER_VALUE * size();
    }
}
