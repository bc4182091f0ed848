package dev.varve.internal.columnar.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.IntervalText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;

/** Casts to intervals. A number counts the type's last field. */
final class IntervalTarget extends Target<LongBuilder> {
    private final IntervalType type;

    IntervalTarget(IntervalType type, ZoneId zone, int capacity) {
        super(new LongBuilder(capacity), zone);
        this.type = type;
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        Long value = IntervalText.parse(new String(text, start, length, UTF_8), type);
        return value != null && putInterval(value, type);
    }

    @Override
    boolean putDecimal(BigDecimal count) {
        BigInteger value = count.multiply(BigDecimal.valueOf(type.end().length()))
                .setScale(0, RoundingMode.HALF_UP)
                .toBigInteger();
        if (value.bitLength() >= (type.countsMonths() ? Integer.SIZE : Long.SIZE)) {
            return false;
        }
        builder.append(value.longValue());
        return true;
    }

    @Override
    boolean putInterval(long value, IntervalType from) {
        builder.append(
                type.end() == IntervalType.Unit.SECOND
                        ? value
                        : value - value % type.end().length());
        return true;
    }
}
