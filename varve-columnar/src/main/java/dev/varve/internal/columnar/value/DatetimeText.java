package dev.varve.internal.columnar.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.variant.Inline;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps as CAST reads and prints them. */
public final class DatetimeText {
    /** What the parsers return for text that they do not accept. */
    public static final long INVALID = Long.MIN_VALUE;

    private static final int MICRO_DIGITS = 6;

    private final byte[] text;
    private final int end;
    private int position;

    private DatetimeText(byte[] text, int start, int length) {
        this.text = text;
        position = NumberText.skipBlanks(text, start, start + length);
        end = NumberText.dropBlanks(text, position, start + length);
    }

    /** Days for {@code yyyy[-m[-d]]}; after the day, a space or T and whatever follows is ignored. */
    public static long parseDate(byte[] text, int start, int length) {
        DatetimeText parser = new DatetimeText(text, start, length);
        long days = parser.date(7);
        return days == (int) days && (parser.atEnd() || parser.take(' ') || parser.take('T')) ? days : INVALID;
    }

    /**
     * Microseconds for a date with an optional {@code h[:m[:s[.fraction][zone]]]}.
     *
     * @param zone the zone of text that names none, or null for a TIMESTAMP_NTZ, which ignores the text's zone too
     */
    public static long parseTimestamp(byte[] text, int start, int length, @Nullable ZoneId zone) {
        try {
            return new DatetimeText(text, start, length).timestamp(zone);
        } catch (DateTimeException | ArithmeticException outOfRange) {
            return INVALID;
        }
    }

    private long timestamp(@Nullable ZoneId sessionZone) {
        boolean timeOnly = take('T') || isAt(position + 1, ':') || isAt(position + 2, ':');
        long days = timeOnly ? 0 : date(6);
        if (days == INVALID || (timeOnly && sessionZone == null)) {
            return INVALID;
        }
        long time = 0;
        if (timeOnly || !atEnd()) {
            time = timeOnly || take(' ') || take('T') ? time() : INVALID;
            if (time == INVALID) {
                return INVALID;
            }
        }
        ZoneId named = atEnd() ? null : Datetimes.zone(new String(text, position, end - position, UTF_8).trim());
        if (sessionZone == null) {
            return wallClock(days, time);
        }
        ZoneId zone = named == null ? sessionZone : named;
        return Datetimes.toInstant(wallClock(timeOnly ? LocalDate.now(zone).toEpochDay() : days, time), zone);
    }

    private static long wallClock(long days, long time) {
        return Math.addExact(Math.multiplyExact(days, Datetimes.MICROS_PER_DAY), time);
    }

    /** Stops after the day, or at the end of the text if the day or month is left out. */
    private long date(int mostYearDigits) {
        boolean negative = !take('+') && take('-');
        int year = digits(4, mostYearDigits);
        int month = atEnd() ? 1 : take('-') ? digits(1, 2) : -1;
        int day = atEnd() ? 1 : take('-') ? digits(1, 2) : -1;
        if (year < 0 || month < 1 || month > 12 || day < 1) {
            return INVALID;
        }
        LocalDate first = LocalDate.of(negative ? -year : year, month, 1);
        return day > first.lengthOfMonth() ? INVALID : first.toEpochDay() + day - 1;
    }

    /** Stops after the seconds, or at the end of the text if they are left out. */
    private long time() {
        int hour = digits(1, 2);
        int minute = atEnd() ? 0 : take(':') ? digits(1, 2) : -1;
        int second = atEnd() ? 0 : take(':') ? digits(1, 2) : -1;
        if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 59) {
            return INVALID;
        }
        long micros = 0;
        if (take('.')) {
            for (int place = 0; place < MICRO_DIGITS; place++) {
                micros = micros * 10 + (isDigit() ? text[position++] - '0' : 0);
            }
            while (isDigit()) {
                position++;
            }
        }
        return ((hour * 60L + minute) * 60 + second) * Datetimes.MICROS_PER_SECOND + micros;
    }

    /** The number, or -1 if it has too few or too many digits. */
    @Inline
    private int digits(int fewest, int most) {
        int first = position;
        int value = 0;
        while (isDigit()) {
            value = value * 10 + (text[position++] - '0');
        }
        return position - first < fewest || position - first > most ? -1 : value;
    }

    @Inline
    private boolean isDigit() {
        return position < end && text[position] >= '0' && text[position] <= '9';
    }

    private boolean isAt(int index, char expected) {
        return index < end && text[index] == expected;
    }

    private boolean take(char expected) {
        boolean found = isAt(position, expected);
        position += found ? 1 : 0;
        return found;
    }

    private boolean atEnd() {
        return position == end;
    }

    public static String formatDate(long days) {
        return LocalDate.ofEpochDay(days).toString();
    }

    /** {@code yyyy-MM-dd HH:mm:ss}, then the fraction without trailing zeros. */
    public static String formatTimestamp(long micros, ZoneId zone) {
        long time = Math.floorMod(
                Math.floorMod(micros, Datetimes.MICROS_PER_DAY) + Datetimes.offsetMicros(micros, zone),
                Datetimes.MICROS_PER_DAY);
        long seconds = time / Datetimes.MICROS_PER_SECOND;
        StringBuilder out = new StringBuilder(26).append(formatDate(Datetimes.days(micros, zone)));
        twoDigits(out.append(' '), seconds / 3600);
        twoDigits(out.append(':'), seconds / 60 % 60);
        twoDigits(out.append(':'), seconds % 60);
        return fraction(out, time % Datetimes.MICROS_PER_SECOND).toString();
    }

    static void twoDigits(StringBuilder out, long value) {
        out.append((char) ('0' + value / 10)).append((char) ('0' + value % 10));
    }

    static StringBuilder fraction(StringBuilder out, long micros) {
        if (micros != 0) {
            out.append('.');
            for (long rest = micros, place = 100_000; rest != 0; rest %= place, place /= 10) {
                out.append((char) ('0' + rest / place));
            }
        }
        return out;
    }
}
