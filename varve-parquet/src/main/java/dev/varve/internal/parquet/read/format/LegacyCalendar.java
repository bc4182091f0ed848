package dev.varve.internal.parquet.read.format;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The calendar of Spark 2, and of later Sparks in their LEGACY mode: Julian before October 1582, and without local mean
 * times before 1900. A value is rebased so that it reads as the date and time that its writer saw.
 *
 * @param zone the writer's time zone, which only Spark 3.2 and later record
 */
public record LegacyCalendar(@Nullable String zone) {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    /** A day into 1900, so that it has begun in every zone. */
    private static final long FIRST_AGREED_SECOND = LocalDate.of(1900, 1, 2).toEpochDay() * 86_400;

    /** The calendar of a leaf in a file with these properties, or null if it is the usual one or there is no date. */
    static @Nullable LegacyCalendar of(SchemaNode leaf, Map<String, String> file) {
        boolean isInt96 = leaf.physicalType() == PhysicalType.INT96;
        Annotation.Kind kind = leaf.annotation().kind();
        String version = file.get("org.apache.spark.version");
        boolean legacy = version != null
                && (isInt96 || kind == Annotation.Kind.DATE || kind == Annotation.Kind.TIMESTAMP)
                && (version.startsWith("2.")
                        || (isInt96 && version.startsWith("3.0."))
                        || file.containsKey(
                                isInt96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime"));
        return legacy ? new LegacyCalendar(file.get("org.apache.spark.timeZone")) : null;
    }

    public long rebaseDays(long days) {
        return days >= FIRST_GREGORIAN_DAY
                ? days
                : wallClock(days * 86_400_000, ZoneOffset.UTC).toLocalDate().toEpochDay();
    }

    public long rebaseMicros(long micros) {
        if (Math.floorDiv(micros, 1_000_000) >= FIRST_AGREED_SECOND) {
            return micros;
        }
        if (zone == null) {
            throw FormatException.unsupported(
                    "a timestamp before 1900 in Spark's legacy calendar, without the writer's time zone");
        }
        ZoneId writer = ZoneId.of(zone, ZoneId.SHORT_IDS);
        long second =
                wallClock(Math.floorDiv(micros, 1000), writer).atZone(writer).toEpochSecond();
        return second * 1_000_000 + Math.floorMod(micros, 1_000_000);
    }

    private static LocalDateTime wallClock(long millis, ZoneId zone) {
        Calendar legacy = new GregorianCalendar(TimeZone.getTimeZone(zone));
        legacy.setTimeInMillis(millis);
        int year = legacy.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - legacy.get(Calendar.YEAR)
                : legacy.get(Calendar.YEAR);
        // Adding the days turns a 29 February that only the Julian calendar has into 1 March.
        return LocalDateTime.of(
                        year,
                        legacy.get(Calendar.MONTH) + 1,
                        1,
                        legacy.get(Calendar.HOUR_OF_DAY),
                        legacy.get(Calendar.MINUTE),
                        legacy.get(Calendar.SECOND))
                .plusDays(legacy.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
