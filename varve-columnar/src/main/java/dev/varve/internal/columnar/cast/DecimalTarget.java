package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.NumberText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;

/** Casts to DECIMAL, rounding half up. */
final class DecimalTarget extends Target<VectorBuilder> {
    private final DecimalType type;

    DecimalTarget(DecimalType type, ZoneId zone, int capacity) {
        super(VectorBuilder.of(type, capacity), zone);
        this.type = type;
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        int end = start + length;
        int first = length > 0 && text[start] == '-' ? start + 1 : start;
        int point = -1;
        long unscaled = 0;
        boolean isPlain = end > first && end - first <= DecimalType.MAX_SHORT_PRECISION;
        for (int at = first; isPlain && at < end; at++) {
            if (text[at] == '.' && point < 0 && at > first) {
                point = at;
            } else {
                isPlain = text[at] >= '0' && text[at] <= '9';
                unscaled = unscaled * 10 + (text[at] - '0');
            }
        }
        if (isPlain) {
            return putDecimal(first > start ? -unscaled : unscaled, point < 0 ? 0 : end - point - 1);
        }
        BigDecimal value = NumberText.parseDecimal(text, start, length);
        return value != null && putDecimal(value);
    }

    @Override
    boolean putBoolean(boolean value) {
        return putInteger(value ? 1 : 0);
    }

    @Override
    boolean putFloating(double value, boolean isFloat) {
        return Decimals.append(builder, Decimals.nearest(value, type.scale()), type)
                || (Double.isFinite(value) && putDecimal(new BigDecimal(NumberText.format(value, false))));
    }

    @Override
    boolean putDecimal(long unscaled, int scale) {
        return Decimals.append(builder, Decimals.shift(unscaled, type.scale() - scale, RoundingMode.HALF_UP), type)
                || super.putDecimal(unscaled, scale);
    }

    @Override
    boolean putDecimal(BigDecimal value) {
        return Decimals.append(builder, value, type);
    }

    @Override
    boolean putDatetime(long value, DataType from) {
        return from == TIMESTAMP && putFloating((double) value / Datetimes.MICROS_PER_SECOND, false);
    }

    @Override
    boolean putInterval(long value, IntervalType from) {
        return from.end() == IntervalType.Unit.SECOND
                ? putDecimal(value, 6)
                : putInteger(value / from.end().length());
    }
}
