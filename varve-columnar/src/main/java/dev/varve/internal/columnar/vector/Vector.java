package dev.varve.internal.columnar.vector;

import org.jspecify.annotations.Nullable;

/**
 * An immutable column of values. It is dense: row numbers run from zero, and a selection of rows is a new vector.
 * Because nothing changes a vector's arrays, caches and other vectors share them freely.
 *
 * <p>A vector is lazy, a dictionary, or flat. {@link #load()} resolves the first and {@link #flat()} both.
 */
public abstract class Vector {
    private final int size;

    protected Vector(int size) {
        this.size = size;
    }

    public final int size() {
        return size;
    }

    public abstract boolean isNull(int row);

    /** Which rows are NULL; null when none is. The array may be longer than the vector. */
    public abstract boolean @Nullable [] nulls();

    /** The given rows, in that order. They may repeat. */
    public abstract Vector take(int[] rows);

    /** An estimate of the memory that this vector keeps alive. */
    public abstract long retainedBytes();

    /** A flat or dictionary vector of the same values. */
    public Vector load() {
        return this;
    }

    /** A vector of the class that the type's storage names. */
    public Vector flat() {
        return this;
    }

    /** Whether every row is known to hold the same value. */
    public boolean isConstant() {
        return false;
    }

    public final LongVector asLongs() {
        return (LongVector) flat();
    }

    public final DoubleVector asDoubles() {
        return (DoubleVector) flat();
    }

    public final DecimalVector asDecimals() {
        return (DecimalVector) flat();
    }

    public final BytesVector asBytes() {
        return (BytesVector) flat();
    }

    public final ArrayVector asArrays() {
        return (ArrayVector) flat();
    }

    public final StructVector asStructs() {
        return (StructVector) flat();
    }

    public final VariantVector asVariants() {
        return (VariantVector) flat();
    }
}
