package dev.varve.internal.columnar.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.VariantFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of dates and times that has only numbers of fixed width, short names of months and literal text, such as {@code yyyy-MM-dd HH:mm}.
 * It prints and reads bytes in place, several times as fast as {@code java.time}, and declines what does not fit.
 */
public final class DigitPattern {
    private static final String LETTERS = "yMdHmsS";
    private static final Pattern TOUCHING_FRACTION = Pattern.compile("[yMdHms]S|S[yMdHms]");
    private static final int YEAR = 0;
    private static final int MONTH = 1;
    private static final int DAY = 2;
    private static final int HOUR = 3;
    private static final int MINUTE = 4;
    private static final int SECOND = 5;
    private static final int FRACTION = 6;
    private static final int MICRO_DIGITS = 6;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final String MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int NAME_LENGTH = 3;

    /** The text, with a zero byte for each digit or letter of a field. */
    private final byte[] template;

    private final int[] starts;
    private final int[] widths;

    private DigitPattern(byte[] template, int[] starts, int[] widths) {
        this.template = template;
        this.starts = starts;
        this.widths = widths;
    }

    /** Null if the pattern has anything else. */
    public static @Nullable DigitPattern of(String pattern) {
        ByteBuilder template = new ByteBuilder();
        int[] starts = new int[LETTERS.length()];
        int[] widths = new int[LETTERS.length()];
        boolean isQuoted = false;
        for (int at = 0; at < pattern.length(); at++) {
            char character = pattern.charAt(at);
            int field = isQuoted ? -1 : LETTERS.indexOf(character);
            if (character == '\'') {
                isQuoted = !isQuoted;
            } else if (field >= 0 && (widths[field] == 0 || pattern.charAt(at - 1) == character)) {
                starts[field] = template.length() - widths[field]++;
                template.appendByte(0);
            } else if (character >= ' '
                    && character < 0x7F
                    && (isQuoted ? Character.isLetter(character) : " -/:.,_".indexOf(character) >= 0)) {
                template.appendByte(character);
            } else {
                return null;
            }
        }
        boolean fits = !isQuoted && !pattern.contains("''") && widths[FRACTION] <= MICRO_DIGITS;
        for (int field = YEAR; field < FRACTION; field++) {
            fits &= widths[field] == 0
                    || widths[field] == (field == YEAR ? 4 : 2)
                    || (field == MONTH && widths[field] == NAME_LENGTH);
        }
        // Spark has other rules for a part of the time without the one before it, and for a fraction that touches a
        // number.
        fits &= (widths[HOUR] > 0 || widths[MINUTE] == 0)
                && (widths[MINUTE] > 0 || widths[SECOND] == 0)
                && (widths[SECOND] > 0 || widths[FRACTION] == 0)
                && !TOUCHING_FRACTION.matcher(pattern).find();

        return fits ? new DigitPattern(template.toByteArray(), starts, widths) : null;
    }

    /** Prints times one after another, and writes only the parts that differ from the last. One thread uses it. */
    public final class Printer {
        private final byte[] text = template.clone();
        private final int fractionUnit = fractionUnit();
        private long day = Long.MIN_VALUE;
        private long second = Long.MIN_VALUE;

        /** What a clock in the zone shows, in an array that the next call reuses; null unless the year has four digits. */
        public byte @Nullable [] print(long micros, ZoneId zone) {
            if (!Datetimes.hasWallClock(micros)) {
                return null;
            }
            long wallClock = Datetimes.toWallClock(micros, zone);
            long seconds = Math.floorDiv(wallClock, Datetimes.MICROS_PER_SECOND);
            if (seconds != second && !moveTo(seconds)) {
                return null;
            }
            if (widths[FRACTION] > 0) {
                put(FRACTION, (int) (wallClock - seconds * Datetimes.MICROS_PER_SECOND) / fractionUnit);
            }
            return text;
        }

        private boolean moveTo(long seconds) {
            long days = Math.floorDiv(seconds, SECONDS_PER_DAY);
            if (days != day) {
                LocalDate date = LocalDate.ofEpochDay(days);
                if (date.getYear() < 0 || date.getYear() > 9999) {
                    return false;
                }
                put(YEAR, date.getYear());
                putMonth(date.getMonthValue());
                put(DAY, date.getDayOfMonth());
                day = days;
            }
            int time = (int) (seconds - days * SECONDS_PER_DAY);
            put(HOUR, time / 3600);
            put(MINUTE, time / 60 % 60);
            put(SECOND, time % 60);
            second = seconds;
            return true;
        }

        private void putMonth(int month) {
            if (widths[MONTH] != NAME_LENGTH) {
                put(MONTH, month);
                return;
            }
            for (int i = 0; i < NAME_LENGTH; i++) {
                text[starts[MONTH] + i] = (byte) MONTH_NAMES.charAt(NAME_LENGTH * (month - 1) + i);
            }
        }

        @Inline
        private void put(int field, int value) {
            int start = starts[field];
            int at = start + widths[field];
            int rest = value;
            for (; at - start >= 2; at -= 2, rest /= 100) {
                int pair = rest % 100;
                int tens = pair / 10;
                text[at - 2] = (byte) ('0' + tens);
                text[at - 1] = (byte) ('0' + pair - 10 * tens);
            }
            if (at > start) {
                text[start] = (byte) ('0' + rest);
            }
        }
    }

    private int fractionUnit() {
        return (int) VariantFormat.powerOfTen(MICRO_DIGITS - widths[FRACTION]);
    }

    /** The wall-clock time, or {@link DatetimeText#INVALID} unless the text is exactly what a valid one prints as. */
    public long parse(byte[] text, int start, int length) {
        boolean fits = length == template.length;
        for (int i = 0; fits && i < length; i++) {
            byte character = text[start + i];
            fits = template[i] == 0 ? (character >= '0' && character <= '9') || isInName(i) : character == template[i];
        }
        if (!fits) {
            return DatetimeText.INVALID;
        }
        try {
            return Datetimes.micros(LocalDateTime.of(
                    get(YEAR, 1970, text, start),
                    widths[MONTH] == NAME_LENGTH ? monthNamed(text, start + starts[MONTH]) : get(MONTH, 1, text, start),
                    get(DAY, 1, text, start),
                    get(HOUR, 0, text, start),
                    get(MINUTE, 0, text, start),
                    get(SECOND, 0, text, start),
                    get(FRACTION, 0, text, start) * fractionUnit() * 1000));
        } catch (DateTimeException outOfRange) {
            return DatetimeText.INVALID;
        }
    }

    private boolean isInName(int position) {
        return widths[MONTH] == NAME_LENGTH && position >= starts[MONTH] && position < starts[MONTH] + NAME_LENGTH;
    }

    /** From 1, or 0 if it is no month. */
    private static int monthNamed(byte[] text, int start) {
        int at = MONTH_NAMES.indexOf(new String(text, start, NAME_LENGTH, ISO_8859_1));
        return at % NAME_LENGTH == 0 ? at / NAME_LENGTH + 1 : 0;
    }

    /** The length of every text in this pattern. */
    public int length() {
        return template.length;
    }

    @Inline
    private int get(int field, int otherwise, byte[] text, int start) {
        int value = 0;
        for (int at = start + starts[field], end = at + widths[field]; at < end; at++) {
            value = value * 10 + text[at] - '0';
        }
        return widths[field] == 0 ? otherwise : value;
    }
}
