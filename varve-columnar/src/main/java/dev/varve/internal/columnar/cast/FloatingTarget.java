package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;

import dev.varve.internal.columnar.build.DoubleBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.NumberText;
import java.math.BigDecimal;
import java.time.ZoneId;

/** Casts to FLOAT and DOUBLE. */
final class FloatingTarget extends Target<DoubleBuilder> {
    private final boolean toFloat;

    FloatingTarget(boolean toFloat, ZoneId zone, int capacity) {
        super(new DoubleBuilder(capacity), zone);
        this.toFloat = toFloat;
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        Double value = NumberText.parseFloating(text, start, length, toFloat);
        return value != null && put(value);
    }

    @Override
    boolean putBoolean(boolean value) {
        return put(value ? 1 : 0);
    }

    @Override
    boolean putInteger(long value) {
        return put(toFloat ? (double) (float) value : (double) value);
    }

    @Override
    boolean putFloating(double value, boolean isFloat) {
        return put(value);
    }

    @Override
    boolean putDecimal(long unscaled, int scale) {
        return toFloat ? super.putDecimal(unscaled, scale) : put(Decimals.toDouble(unscaled, scale));
    }

    @Override
    boolean putDecimal(BigDecimal value) {
        return put(toFloat ? value.floatValue() : value.doubleValue());
    }

    @Override
    boolean putDatetime(long value, DataType type) {
        return type == TIMESTAMP && put((double) value / Datetimes.MICROS_PER_SECOND);
    }

    private boolean put(double value) {
        builder.append(toFloat ? (float) value : value);
        return true;
    }
}
