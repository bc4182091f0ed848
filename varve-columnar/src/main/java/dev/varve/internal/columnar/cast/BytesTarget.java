package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.DigitPattern;
import dev.varve.internal.columnar.value.IntervalText;
import dev.varve.internal.columnar.value.NumberText;
import dev.varve.internal.columnar.value.ValueText;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Casts to STRING, which takes anything, and to BINARY, which takes only text and bytes. */
final class BytesTarget extends Target<BytesBuilder> {
    private final boolean toString;
    private DigitPattern.@Nullable Printer days;
    private DigitPattern.@Nullable Printer moments;

    private static final class Patterns {
        static final DigitPattern DAY = requireNonNull(DigitPattern.of("yyyy-MM-dd"));
        static final DigitPattern MOMENT = requireNonNull(DigitPattern.of("yyyy-MM-dd HH:mm:ss.SSSSSS"));
    }

    BytesTarget(boolean toString, ZoneId zone, int capacity) {
        super(new BytesBuilder(capacity), zone);
        this.toString = toString;
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        builder.append(text, start, length);
        return true;
    }

    @Override
    boolean putBinary(byte[] bytes, int start, int length) {
        return putText(bytes, start, length);
    }

    @Override
    boolean putBoolean(boolean value) {
        return put(Boolean.toString(value));
    }

    @Override
    boolean putInteger(long value) {
        return put(Long.toString(value));
    }

    @Override
    boolean putFloating(double value, boolean isFloat) {
        return put(NumberText.format(value, isFloat));
    }

    @Override
    boolean putDecimal(BigDecimal value) {
        return put(value.toPlainString());
    }

    @Override
    boolean putDatetime(long value, DataType type) {
        if (days == null || moments == null) {
            days = Patterns.DAY.new Printer();
            moments = Patterns.MOMENT.new Printer();
        }
        byte[] text = type == DATE
                ? Math.abs(value) < Long.MAX_VALUE / Datetimes.MICROS_PER_DAY
                        ? days.print(value * Datetimes.MICROS_PER_DAY, ZoneOffset.UTC)
                        : null
                : moments.print(value, type == TIMESTAMP ? zone : ZoneOffset.UTC);
        if (text == null || !toString) {
            return put(ValueText.cast(value, type, zone));
        }
        int length = text.length;
        while (type != DATE && text[length - 1] == '0') {
            length--;
        }
        return putText(text, 0, text[length - 1] == '.' ? length - 1 : length);
    }

    @Override
    boolean putInterval(long value, IntervalType type) {
        return put(IntervalText.literal(value, type));
    }

    private boolean put(String text) {
        if (toString) {
            builder.append(text);
        }
        return toString;
    }
}
