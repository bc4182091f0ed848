package dev.varve.internal.columnar.type;

/** A span of months (YEAR to MONTH) or of microseconds (DAY to SECOND). */
public record IntervalType(Unit start, Unit end) implements DataType {
    public static final IntervalType YEAR_TO_MONTH = new IntervalType(Unit.YEAR, Unit.MONTH);
    public static final IntervalType DAY_TO_SECOND = new IntervalType(Unit.DAY, Unit.SECOND);
    public static final IntervalType DAYS = new IntervalType(Unit.DAY, Unit.DAY);

    /** The fields of an interval, largest first. */
    public enum Unit {
        YEAR(12),
        MONTH(1),
        DAY(86_400_000_000L),
        HOUR(3_600_000_000L),
        MINUTE(60_000_000L),
        SECOND(1_000_000L);

        private final long length;

        Unit(long length) {
            this.length = length;
        }

        /** In months for YEAR and MONTH, otherwise in microseconds. */
        public long length() {
            return length;
        }

        public boolean countsMonths() {
            return this == YEAR || this == MONTH;
        }
    }

    public boolean countsMonths() {
        return start.countsMonths();
    }

    /** The type that has the fields of both. */
    public IntervalType span(IntervalType other) {
        return new IntervalType(
                start.compareTo(other.start) < 0 ? start : other.start, end.compareTo(other.end) > 0 ? end : other.end);
    }

    /** Such as {@code DAY TO SECOND}. */
    public String qualifier() {
        return start == end ? start.name() : start + " TO " + end;
    }

    @Override
    public String sql() {
        return "INTERVAL " + qualifier();
    }

    @Override
    public Storage storage() {
        return Storage.LONG;
    }
}
