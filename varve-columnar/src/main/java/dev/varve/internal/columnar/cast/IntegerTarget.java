package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.NumberText;
import dev.varve.internal.variant.VariantFormat;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;

/** Casts to the integer types. Fractions are cut off, except in text, where they are refused. */
final class IntegerTarget extends Target<LongBuilder> {
    private final long max;

    IntegerTarget(Primitive type, ZoneId zone, int capacity) {
        super(new LongBuilder(capacity), zone);
        max = type.maxValue();
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        int position = NumberText.skipBlanks(text, start, start + length);
        int end = NumberText.dropBlanks(text, position, start + length);
        boolean negative = position < end && text[position] == '-';
        if (negative || (position < end && text[position] == '+')) {
            position++;
        }
        if (position == end) {
            return false;
        }
        // Summed below zero, where there is room for Long.MIN_VALUE.
        long sum = 0;
        for (; position < end; position++) {
            int digit = text[position] - '0';
            if (digit < 0 || digit > 9 || sum < Long.MIN_VALUE / 10) {
                return false;
            }
            sum = sum * 10 - digit;
            if (sum > 0) {
                return false;
            }
        }
        return negative ? putInteger(sum) : sum != Long.MIN_VALUE && putInteger(-sum);
    }

    @Override
    boolean putBoolean(boolean value) {
        return putInteger(value ? 1 : 0);
    }

    @Override
    boolean putInteger(long value) {
        if (value > max || value < ~max) {
            return false;
        }
        builder.append(value);
        return true;
    }

    @Override
    boolean putFloating(double value, boolean isFloat) {
        return value >= -0x1p63 && value <= 0x1p63 && putInteger((long) value);
    }

    @Override
    boolean putDecimal(long unscaled, int scale) {
        return scale <= DecimalType.MAX_SHORT_PRECISION
                ? putInteger(unscaled / VariantFormat.powerOfTen(scale))
                : putInteger(0);
    }

    @Override
    boolean putDecimal(BigDecimal value) {
        BigInteger whole = value.toBigInteger();
        return whole.bitLength() < Long.SIZE && putInteger(whole.longValue());
    }

    @Override
    boolean putDatetime(long value, DataType type) {
        return type == TIMESTAMP && putInteger(Math.floorDiv(value, Datetimes.MICROS_PER_SECOND));
    }

    @Override
    boolean putInterval(long value, IntervalType type) {
        return putInteger(value / type.end().length());
    }
}
