package dev.varve.internal.sql.function.time;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.DatetimeText;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.DigitPattern;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.vector.BytesVector;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A pattern such as {@code yyyy-MM-dd HH:mm}, with Spark's differences from Java's. */
public final class DatetimePattern {
    private static final Pattern QUOTED_OR_RUN = Pattern.compile("'[^']*'|([a-zA-Z])\\1*|.", Pattern.DOTALL);

    private final String pattern;
    private final DateTimeFormatter printer;
    private final DateTimeFormatter parser;

    /** The smallest unit of time that the pattern shows. */
    private final long finestMicros;

    private final @Nullable DigitPattern digits;
    /** For printing, where an offset at the end is always Z. */
    private final @Nullable DigitPattern digitsInUtc;

    /** For parsing: all but an offset at the end, which is {@code XXX} or {@code Z}. */
    private final @Nullable DigitPattern digitsBeforeOffset;

    private final boolean hasOffset;

    public DatetimePattern(String pattern) {
        this.pattern = pattern;
        printer = formatter(false);
        parser = formatter(true);
        finestMicros = finestMicros(pattern);
        digits = DigitPattern.of(pattern);
        digitsInUtc =
                pattern.endsWith("XXX") ? DigitPattern.of(pattern.substring(0, pattern.length() - 3) + "'Z'") : digits;
        int offsetLetters = pattern.endsWith("XXX") ? 3 : pattern.endsWith("Z") ? 1 : 0;
        hasOffset = offsetLetters > 0;
        digitsBeforeOffset =
                !hasOffset ? digits : DigitPattern.of(pattern.substring(0, pattern.length() - offsetLetters));
    }

    /** A zone's name can change while its offset does not. */
    private static long finestMicros(String pattern) {
        long finest = Datetimes.MICROS_PER_DAY;
        for (Matcher part = QUOTED_OR_RUN.matcher(pattern); part.find(); ) {
            finest = Math.min(
                    finest,
                    switch (part.group().charAt(0)) {
                        case 'S', 'z', 'v' -> 1;
                        case 's' -> Datetimes.MICROS_PER_SECOND;
                        case 'm' -> 60 * Datetimes.MICROS_PER_SECOND;
                        case 'H', 'h', 'K', 'k', 'a' -> 3600 * Datetimes.MICROS_PER_SECOND;
                        default -> finest;
                    });
        }
        return finest;
    }

    /** Years count through zero unless the pattern has an era, and a fraction is read with any number of digits. */
    private DateTimeFormatter formatter(boolean parsing) {
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        StringBuilder pending = new StringBuilder();
        try {
            for (Matcher part = QUOTED_OR_RUN.matcher(pattern); part.find(); ) {
                String text = part.group();
                char letter = text.charAt(0);
                if ("YWwuecABnNp".indexOf(letter) >= 0) {
                    throw new VarveException(
                            "YWwuec".indexOf(letter) >= 0
                                    ? "INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_WEEK_BASED_PATTERN"
                                    : "INVALID_DATETIME_PATTERN.ILLEGAL_CHARACTER",
                            "The pattern '" + pattern + "' may not use " + letter
                                    + ". A year is y, and a day of the week E.");
                }
                if (letter == 'S' && parsing) {
                    builder.appendPattern(pending.toString())
                            .appendFraction(ChronoField.NANO_OF_SECOND, 1, text.length(), false);
                    pending.setLength(0);
                } else {
                    pending.append(letter == 'y' && !pattern.contains("G") ? text.replace('y', 'u') : text);
                }
            }
            return builder.appendPattern(pending.toString())
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException invalid) {
            throw new VarveException(
                    "INVALID_DATETIME_PATTERN.WITH_SUGGESTION",
                    "'" + pattern + "' is not a pattern: " + invalid.getMessage());
        }
    }

    /** Whether two instants have the same text. It may say no when they do. */
    public boolean printsAlike(long first, long second, ZoneId zone) {
        if (!Datetimes.hasWallClock(first) || !Datetimes.hasWallClock(second)) {
            return false;
        }
        long firstClock = Datetimes.toWallClock(first, zone);
        long secondClock = Datetimes.toWallClock(second, zone);
        return firstClock - first == secondClock - second
                && Math.floorDiv(firstClock, finestMicros) == Math.floorDiv(secondClock, finestMicros);
    }

    public String format(long micros, ZoneId zone) {
        return printer.format(Datetimes.instant(micros).atZone(zone.equals(ZoneOffset.UTC) ? ZoneId.of("UTC") : zone));
    }

    /** The same as UTF-8, for one thread, in an array that the next call may reuse. */
    public LongFunction<byte[]> printer(ZoneId zone) {
        DigitPattern fitting = zone.normalized().equals(ZoneOffset.UTC) ? digitsInUtc : digits;
        DigitPattern.Printer quick = fitting == null ? null : fitting.new Printer();
        return micros -> {
            byte[] text = quick == null ? null : quick.print(micros, zone);
            return text != null ? text : format(micros, zone).getBytes(UTF_8);
        };
    }

    /** Parses a row that is not NULL, as {@link #parse(String, DataType, ZoneId)} does. */
    public long parse(BytesVector texts, int row, DataType type, ZoneId zone) {
        if (digitsBeforeOffset != null && texts.length(row) >= digitsBeforeOffset.length()) {
            int length = digitsBeforeOffset.length();
            long wallClock = digitsBeforeOffset.parse(texts.data(), texts.start(row), length);
            ZoneId named = hasOffset
                    ? offset(texts.data(), texts.start(row) + length, texts.length(row) - length)
                    : texts.length(row) == length ? zone : null;
            if (wallClock != DatetimeText.INVALID && named != null) {
                return value(wallClock, named, type, zone);
            }
        }
        return parse(texts.string(row), type, zone);
    }

    /** Null unless it is written in the usual way. */
    private @Nullable ZoneOffset offset(byte[] text, int start, int length) {
        boolean fits = pattern.endsWith("Z")
                ? length == "+0530".length()
                : length == 1 || (length == "+05:30".length() && text[start + 3] == ':');
        try {
            return fits ? ZoneOffset.of(new String(text, start, length, UTF_8)) : null;
        } catch (DateTimeException malformed) {
            return null;
        }
    }

    /**
     * A value of a date or timestamp type, or {@link DatetimeText#INVALID}. Fields that the pattern lacks are those of
     * 1970's first moment.
     */
    public long parse(String text, DataType type, ZoneId sessionZone) {
        // This way of parsing fails without the cost of a stack trace, which try_to_timestamp may meet on every row.
        ParsePosition end = new ParsePosition(0);
        if (!(parser.toFormat().parseObject(text, end) instanceof TemporalAccessor fields)
                || end.getIndex() < text.length()) {
            return DatetimeText.INVALID;
        }
        try {
            LocalDate date = fields.query(TemporalQueries.localDate());
            if (date == null && fields.isSupported(ChronoField.DAY_OF_YEAR)) {
                date = LocalDate.ofYearDay(1970, fields.get(ChronoField.DAY_OF_YEAR));
            } else if (date == null) {
                date = LocalDate.of(
                        field(fields, ChronoField.YEAR, 1970),
                        field(fields, ChronoField.MONTH_OF_YEAR, 1),
                        field(fields, ChronoField.DAY_OF_MONTH, 1));
            }
            LocalTime time = fields.query(TemporalQueries.localTime());
            if (time == null) {
                time = LocalTime.of(
                        field(fields, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(fields, ChronoField.AMPM_OF_DAY, 0),
                        field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                        field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                        field(fields, ChronoField.NANO_OF_SECOND, 0));
            }
            return value(
                    Datetimes.micros(date.atTime(time)),
                    Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), sessionZone),
                    type,
                    sessionZone);
        } catch (DateTimeException outOfRange) {
            return DatetimeText.INVALID;
        }
    }

    VarveException mismatch(String text) {
        return new VarveException(
                "CANNOT_PARSE_TIMESTAMP",
                "'" + ValueText.excerpt(text) + "' is not a time in the pattern '" + pattern
                        + "'. try_to_timestamp gives NULL instead.");
    }

    private static long value(long wallClock, ZoneId textZone, DataType type, ZoneId sessionZone) {
        if (type == TIMESTAMP_NTZ) {
            return wallClock;
        }
        long instant = Datetimes.toInstant(wallClock, textZone);
        return type == DATE ? Datetimes.days(instant, sessionZone) : instant;
    }

    private static int field(TemporalAccessor fields, ChronoField field, int otherwise) {
        return fields.isSupported(field) ? fields.get(field) : otherwise;
    }
}
