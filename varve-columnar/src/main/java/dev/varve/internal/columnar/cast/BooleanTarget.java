package dev.varve.internal.columnar.cast;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.LongBuilder;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Locale;

/** Casts to BOOLEAN. */
final class BooleanTarget extends Target<LongBuilder> {

    BooleanTarget(ZoneId zone, int capacity) {
        super(new LongBuilder(capacity), zone);
    }

    @Override
    boolean putText(byte[] text, int start, int length) {
        return switch (new String(text, start, length, UTF_8).trim().toLowerCase(Locale.ROOT)) {
            case "t", "true", "y", "yes", "1" -> putBoolean(true);
            case "f", "false", "n", "no", "0" -> putBoolean(false);
            default -> false;
        };
    }

    @Override
    boolean putBoolean(boolean value) {
        builder.appendBoolean(value);
        return true;
    }

    @Override
    boolean putFloating(double value, boolean isFloat) {
        return putBoolean(value != 0);
    }

    @Override
    boolean putDecimal(long unscaled, int scale) {
        return putBoolean(unscaled != 0);
    }

    @Override
    boolean putDecimal(BigDecimal value) {
        return putBoolean(value.signum() != 0);
    }
}
