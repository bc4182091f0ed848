package dev.varve.internal.columnar.value;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.VariantFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of dates and times that has only numbers of fixed width and literal text, such as {@code yyyy-MM-dd HH:mm}.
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

    /** The text, with a zero byte for each digit. */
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
            fits &= widths[field] == 0 || widths[field] == (field == YEAR ? 4 : 2);
        }
        // Spark has other rules for a part of the time without the one before it, and for a fraction that touches a
        // number.
        fits &= (widths[HOUR] > 0 || widths[MINUTE] == 0)
                && (widths[MINUTE] > 0 || widths[SECOND] == 0)
                && (widths[SECOND] > 0 || widths[FRACTION] == 0)
                && !TOUCHING_FRACTION.matcher(pattern).find();

        return fits ? new DigitPattern(template.toByteArray(), starts, widths) : null;
    }

    /** The text of a wall-clock time, or null if its year does not have four digits. */
    public byte @Nullable [] format(long wallClock) {
        LocalDate date = LocalDate.ofEpochDay(Datetimes.days(wallClock));
        if (date.getYear() < 0 || date.getYear() > 9999) {
            return null;
        }
        long time = Math.floorMod(wallClock, Datetimes.MICROS_PER_DAY);
        int seconds = (int) (time / Datetimes.MICROS_PER_SECOND);
        byte[] text = template.clone();
        put(YEAR, date.getYear(), text);
        put(MONTH, date.getMonthValue(), text);
        put(DAY, date.getDayOfMonth(), text);
        put(HOUR, seconds / 3600, text);
        put(MINUTE, seconds / 60 % 60, text);
        put(SECOND, seconds % 60, text);
        put(FRACTION, (int) (time % Datetimes.MICROS_PER_SECOND) / fractionUnit(), text);
        return text;
    }

    @Inline
    private void put(int field, int value, byte[] text) {
        for (int at = starts[field] + widths[field] - 1, rest = value; at >= starts[field]; at--, rest /= 10) {
            text[at] = (byte) ('0' + rest % 10);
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
            fits = template[i] == 0 ? character >= '0' && character <= '9' : character == template[i];
        }
        if (!fits) {
            return DatetimeText.INVALID;
        }
        try {
            return Datetimes.micros(LocalDateTime.of(
                    get(YEAR, 1970, text, start),
                    get(MONTH, 1, text, start),
                    get(DAY, 1, text, start),
                    get(HOUR, 0, text, start),
                    get(MINUTE, 0, text, start),
                    get(SECOND, 0, text, start),
                    get(FRACTION, 0, text, start) * fractionUnit() * 1000));
        } catch (DateTimeException outOfRange) {
            return DatetimeText.INVALID;
        }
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
