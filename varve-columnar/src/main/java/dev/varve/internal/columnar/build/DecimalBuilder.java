package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;

/** Builds a {@link DecimalVector}. */
public final class DecimalBuilder extends VectorBuilder {
    private BigDecimal[] values;

    public DecimalBuilder(int capacity) {
        super(capacity);
        values = new BigDecimal[capacity];
    }

    /** The value must already have the scale of the vector's type. */
    public void append(BigDecimal value) {
        int row = next();
        values[row] = value;
    }

    @Override
    void appendPresent(Vector source, int row) {
        append(((DecimalVector) source).get(row));
    }

    @Override
    void copyAll(Vector source, int first) {
        DecimalVector decimals = (DecimalVector) source;
        for (int row = 0; row < decimals.size(); row++) {
            values[first + row] = decimals.get(row);
        }
    }

    @Override
    void resize(int rows) {
        values = Arrays.copyOf(values, rows);
    }

    @Override
    public DecimalVector build() {
        return new DecimalVector(size, values, nulls());
    }

    @Override
    public long retainedBytes() {
        return build().retainedBytes();
    }
}
