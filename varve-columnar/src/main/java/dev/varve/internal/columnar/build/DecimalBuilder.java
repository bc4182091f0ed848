package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds a {@link DecimalVector}. Every value must already have its scale. */
public final class DecimalBuilder extends VectorBuilder {
    private final int scale;
    private long[] unscaled;
    private @Nullable BigDecimal @Nullable [] large;

    public DecimalBuilder(int scale, int capacity) {
        super(capacity);
        this.scale = scale;
        unscaled = new long[capacity];
    }

    public void append(long digits) {
        int row = next();
        unscaled[row] = digits;
    }

    public void append(BigDecimal value) {
        set(next(), value);
    }

    private void set(int row, BigDecimal value) {
        BigInteger digits = value.unscaledValue();
        if (digits.bitLength() < Long.SIZE) {
            unscaled[row] = digits.longValue();
        } else {
            if (large == null) {
                large = new BigDecimal[capacity];
            }
            large[row] = value;
        }
    }

    private void copy(DecimalVector source, int from, int to) {
        if (source.isLarge(from)) {
            set(to, source.get(from));
        } else {
            unscaled[to] = source.unscaled(from);
        }
    }

    @Override
    void appendPresent(Vector source, int row) {
        copy((DecimalVector) source, row, next());
    }

    @Override
    void copyAll(Vector source, int first) {
        for (int row = 0; row < source.size(); row++) {
            copy((DecimalVector) source, row, first + row);
        }
    }

    @Override
    void resize(int rows) {
        unscaled = Arrays.copyOf(unscaled, rows);
        large = large == null ? null : Arrays.copyOf(large, rows);
    }

    @Override
    public DecimalVector build() {
        return new DecimalVector(size, scale, unscaled, large, nulls());
    }

    @Override
    public long retainedBytes() {
        return build().retainedBytes();
    }
}
