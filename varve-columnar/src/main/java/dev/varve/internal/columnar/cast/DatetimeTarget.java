package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.DatetimeText;
import dev.varve.internal.columnar.value.Datetimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;

/** Casts to DATE, TIMESTAMP and TIMESTAMP_NTZ. A number counts seconds, and only TIMESTAMP takes one. */
final class DatetimeTarget extends Target<LongBuilder> {
    private final Primitive type;

    DatetimeTarget(Primitive type, ZoneId zone, int capacity) {
        super(new LongBuilder(capacity), zone);
        this.type = type;
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        long value = type == DATE
                ? DatetimeText.parseDate(text, start, length)
                : DatetimeText.parseTimestamp(text, start, length, type == TIMESTAMP ? zone : null);
        return value != DatetimeText.INVALID && put(value);
    }

    @Override
    boolean putInteger(long seconds) {
        long limit = Long.MAX_VALUE / Datetimes.MICROS_PER_SECOND;
        return type == TIMESTAMP && seconds >= -limit && seconds <= limit && put(seconds * Datetimes.MICROS_PER_SECOND);
    }

    @Override
    boolean putFloating(double seconds, boolean isFloat) {
        double micros = seconds * Datetimes.MICROS_PER_SECOND;
        return type == TIMESTAMP && Math.abs(micros) <= 0x1p63 && put((long) micros);
    }

    @Override
    boolean putDecimal(BigDecimal seconds) {
        BigInteger micros = seconds.movePointRight(6).toBigInteger();
        return type == TIMESTAMP && micros.bitLength() < Long.SIZE && put(micros.longValue());
    }

    @Override
    boolean putDatetime(long value, DataType from) {
        if (from == type) {
            return put(value);
        }
        if (from == DATE && Math.abs(value) >= Long.MAX_VALUE / Datetimes.MICROS_PER_DAY) {
            return false;
        }
        if (type == DATE) {
            return put(from == TIMESTAMP ? Datetimes.days(value, zone) : Datetimes.days(value));
        }
        try {
            long wallClock = from == DATE
                    ? value * Datetimes.MICROS_PER_DAY
                    : from == TIMESTAMP ? Datetimes.toWallClock(value, zone) : value;
            return put(type == TIMESTAMP ? Datetimes.toInstant(wallClock, zone) : wallClock);
        } catch (ArithmeticException pastTheEndOfTime) {
            return false;
        }
    }

    private boolean put(long value) {
        builder.append(value);
        return true;
    }
}
