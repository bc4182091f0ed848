package dev.varve.internal.columnar.value;

import dev.varve.internal.variant.Inline;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Conversions between stored days or microseconds and {@code java.time}, on the proleptic Gregorian calendar. */
@Inline
public final class Datetimes {
    public static final long MICROS_PER_SECOND = 1_000_000L;
    public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private Datetimes() {}

    public static Instant instant(long micros) {
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
    }

    public static long micros(Instant instant) {
        return micros(instant.getEpochSecond(), instant.getNano());
    }

    /** The wall-clock time that a TIMESTAMP_NTZ holds. */
    public static LocalDateTime local(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000,
                ZoneOffset.UTC);
    }

    public static long micros(LocalDateTime local) {
        return micros(local.toInstant(ZoneOffset.UTC));
    }

    private static long micros(long seconds, int nanos) {
        // Borrowing a second keeps the earliest representable moment from overflowing on the way.
        int borrow = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrow, MICROS_PER_SECOND), nanos / 1000 - borrow * MICROS_PER_SECOND);
    }

    /** Whether an instant is far enough from the ends of time that every zone's clock can show it. */
    public static boolean hasWallClock(long micros) {
        return micros > Long.MIN_VALUE + MICROS_PER_DAY && micros < Long.MAX_VALUE - MICROS_PER_DAY;
    }

    public static long offsetMicros(long micros, ZoneId zone) {
        ZoneOffset offset =
                zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(instant(micros));
        return offset.getTotalSeconds() * MICROS_PER_SECOND;
    }

    /** What a clock in the zone shows at an instant. Past the ends of time it throws {@link ArithmeticException}. */
    public static long toWallClock(long micros, ZoneId zone) {
        return Math.addExact(micros, offsetMicros(micros, zone));
    }

    /** The instant at which a clock in the zone shows this time; the earlier one if it does so twice. */
    public static long toInstant(long wallClock, ZoneId zone) {
        return zone instanceof ZoneOffset fixed
                ? Math.subtractExact(wallClock, fixed.getTotalSeconds() * MICROS_PER_SECOND)
                : micros(local(wallClock).atZone(zone).toInstant());
    }

    /** The date in a zone at any instant. */
    public static long days(long micros, ZoneId zone) {
        long offset = offsetMicros(micros, zone);
        return hasWallClock(micros)
                ? days(micros + offset)
                : days(micros) + days(Math.floorMod(micros, MICROS_PER_DAY) + offset);
    }

    public static long days(long wallClock) {
        return Math.floorDiv(wallClock, MICROS_PER_DAY);
    }

    /** A region, an offset such as {@code +5:30}, or a short name such as {@code PST}. */
    public static ZoneId zone(String name) {
        if (name.equals("Z") || name.equals("UTC")) {
            return ZoneOffset.UTC;
        }
        // Each row of a cast may come here, so the usual forms stay clear of regular expressions.
        boolean isPadded = name.indexOf(':') < 0 || (name.length() == "+05:30".length() && name.charAt(3) == ':');
        String padded = isPadded
                ? name
                : name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
        return ZoneId.of(padded, ZoneId.SHORT_IDS).normalized();
    }
}
