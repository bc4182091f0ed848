package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;

/**
 * Converts scalars to one type and collects them. Casts of columns and of variants both go through it, which keeps
 * their answers the same. Each method appends one row and returns true, or appends nothing and returns false.
 */
abstract class Target<B extends VectorBuilder> {
    final B builder;
    final ZoneId zone;

    Target(B builder, ZoneId zone) {
        this.builder = builder;
        this.zone = zone;
    }

    static Target<?> of(DataType type, ZoneId zone, int capacity) {
        if (type instanceof DecimalType decimal) {
            return new DecimalTarget(decimal, zone, capacity);
        }
        if (type instanceof IntervalType interval) {
            return new IntervalTarget(interval, zone, capacity);
        }
        Primitive primitive = (Primitive) type;
        return switch (primitive) {
            case BOOLEAN -> new BooleanTarget(zone, capacity);
            case TINYINT, SMALLINT, INT, BIGINT -> new IntegerTarget(primitive, zone, capacity);
            case FLOAT, DOUBLE -> new FloatingTarget(primitive == FLOAT, zone, capacity);
            case STRING, BINARY -> new BytesTarget(primitive == STRING, zone, capacity);
            case DATE, TIMESTAMP, TIMESTAMP_NTZ -> new DatetimeTarget(primitive, zone, capacity);
            case VOID, VARIANT -> throw new IllegalArgumentException("Not a scalar type: " + type);
        };
    }

    abstract boolean putText(byte[] text, int start, int length);

    boolean putBinary(byte[] bytes, int start, int length) {
        return false;
    }

    boolean putBoolean(boolean value) {
        return false;
    }

    boolean putInteger(long value) {
        return putDecimal(value, 0);
    }

    boolean putFloating(double value, boolean isFloat) {
        return false;
    }

    boolean putDecimal(long unscaled, int scale) {
        return putDecimal(BigDecimal.valueOf(unscaled, scale));
    }

    boolean putDecimal(BigDecimal value) {
        return false;
    }

    /** A DATE, TIMESTAMP or TIMESTAMP_NTZ. */
    boolean putDatetime(long value, DataType type) {
        return false;
    }

    boolean putInterval(long value, IntervalType type) {
        return false;
    }

    /** A row, not NULL, of a flat vector of a scalar type. */
    final boolean put(Vector vector, int row, DataType type) {
        if (vector instanceof LongVector longs) {
            long value = longs.get(row);
            if (type instanceof DecimalType decimal) {
                return putDecimal(value, decimal.scale());
            }
            if (type instanceof IntervalType interval) {
                return putInterval(value, interval);
            }
            return type.isDatetime()
                    ? putDatetime(value, type)
                    : type == BOOLEAN ? putBoolean(value != 0) : putInteger(value);
        }
        if (vector instanceof BytesVector bytes) {
            return type == STRING
                    ? putText(bytes.data(), bytes.start(row), bytes.length(row))
                    : putBinary(bytes.data(), bytes.start(row), bytes.length(row));
        }
        if (vector instanceof DecimalVector wide) {
            return wide.isLarge(row)
                    ? putDecimal(wide.get(row))
                    : putDecimal(wide.unscaled(row), ((DecimalType) type).scale());
        }
        return putFloating(((DoubleVector) vector).get(row), type == FLOAT);
    }
}
