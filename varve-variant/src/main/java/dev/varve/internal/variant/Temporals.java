package dev.varve.internal.variant;

import dev.varve.variant.VariantType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The encoding's dates, times and timestamps as {@code java.time} values and as text. */
public final class Temporals {
    private static final DateTimeFormatter LOCAL = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter WITH_OFFSET = new DateTimeFormatterBuilder()
            .append(LOCAL)
            .appendOffset("+HH:MM", "+00:00")
            .toFormatter(Locale.ROOT);

    private Temporals() {}

    /** A timestamp of any of the four types; one without a time zone is taken as UTC. */
    public static Instant instant(VariantType type, long value) {
        boolean nanos = type == VariantType.TIMESTAMP_NANOS || type == VariantType.TIMESTAMP_NANOS_NTZ;
        return Instant.EPOCH.plus(value, nanos ? ChronoUnit.NANOS : ChronoUnit.MICROS);
    }

    public static LocalTime time(long micros) {
        return LocalTime.MIDNIGHT.plus(micros, ChronoUnit.MICROS);
    }

    /** The text inside the quotes of Spark's JSON. */
    public static String format(VariantType type, long value, ZoneId zone) {
        return switch (type) {
            case DATE -> LocalDate.ofEpochDay(value).toString();
            case TIME -> DateTimeFormatter.ISO_LOCAL_TIME.format(time(value));
            case TIMESTAMP, TIMESTAMP_NANOS ->
                WITH_OFFSET.format(instant(type, value).atZone(zone));
            default -> LOCAL.format(LocalDateTime.ofInstant(instant(type, value), ZoneOffset.UTC));
        };
    }
}
