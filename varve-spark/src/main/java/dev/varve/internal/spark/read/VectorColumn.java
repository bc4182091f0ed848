package dev.varve.internal.spark.read;

import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import org.apache.spark.sql.errors.QueryExecutionErrors;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A vector as Spark reads it, without copying. */
final class VectorColumn extends ColumnVector {
    private final FlatVector values;
    private final boolean @Nullable [] nulls;
    private final ColumnVector[] children;

    /** For each row whose cast failed, the text of its value. */
    private @Nullable BytesVector failures;

    VectorColumn(org.apache.spark.sql.types.DataType type, FlatVector values, ColumnVector... children) {
        super(type);
        this.values = values;
        this.nulls = values.nulls();
        this.children = children;
    }

    /** Puts off each failed cast until Spark looks at its row, which a filter or a CASE may keep it from doing. */
    VectorColumn failingAt(@Nullable BytesVector offending) {
        failures = offending;
        return this;
    }

    @Override
    public boolean isNullAt(int row) {
        if (nulls == null || !nulls[row]) {
            return false;
        }
        if (failures != null && !failures.isNull(row)) {
            throw Workers.rethrow(QueryExecutionErrors.invalidVariantCast(failures.string(row), type));
        }
        return true;
    }

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        return nulls == null ? 0 : Rows.where(nulls, values.size(), true).length;
    }

    @Override
    public boolean getBoolean(int row) {
        return getLong(row) != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) getLong(row);
    }

    @Override
    public short getShort(int row) {
        return (short) getLong(row);
    }

    @Override
    public int getInt(int row) {
        return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
        return ((LongVector) values).get(row);
    }

    @Override
    public float getFloat(int row) {
        return (float) getDouble(row);
    }

    @Override
    public double getDouble(int row) {
        return ((DoubleVector) values).get(row);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        return values instanceof DecimalVector wide
                ? Decimal.apply(wide.get(row), precision, scale)
                : Decimal.createUnsafe(getLong(row), precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        BytesVector bytes = (BytesVector) values;
        return isNullAt(row) ? null : UTF8String.fromBytes(bytes.data(), bytes.start(row), bytes.length(row));
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return isNullAt(row) ? null : ((BytesVector) values).copy(row);
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        ArrayVector arrays = (ArrayVector) values;
        return isNullAt(row) ? null : new ColumnarArray(children[0], arrays.start(row), arrays.length(row));
    }

    @Override
    public @Nullable ColumnarMap getMap(int row) {
        ArrayVector maps = (ArrayVector) values;
        return isNullAt(row) ? null : new ColumnarMap(children[0], children[1], maps.start(row), maps.length(row));
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        return children[ordinal];
    }

    @Override
    public void close() {}
}
