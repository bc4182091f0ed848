package dev.varve.sql;

import dev.varve.variant.Variant;

/**
 * Adds values to a table's VARIANT column, far faster than INSERT. Any other columns are NULL.
 *
 * <pre>{@code
 * try (Appender events = warehouse.appender("events")) {
 *     events.appendJson("{\"user\":{\"id\":7}}");
 * }
 * }</pre>
 *
 * <p>Rows become visible and durable together, at {@link #flush} or {@link #close}. Any number may wait for that, in
 * bounded memory. Each flush is a commit and at least one file, so prefer few. One thread uses an appender.
 */
public interface Appender extends AutoCloseable {
    /** Adds one JSON value. Bad JSON throws here and adds nothing; the appender stays usable. */
    void appendJson(String json);

    /** Like {@link #appendJson(String)}, for UTF-8. */
    void appendJson(byte[] utf8);

    void append(Variant value);

    /**
     * Commits the rows added since the last flush, and returns their number. If it throws, none was committed, unless the
     * condition is DELTA_COMMIT_STATE_UNKNOWN: then look at the table before you add them again.
     */
    long flush();

    /** Drops the rows added since the last flush. */
    void discard();

    /** Flushes. */
    @Override
    void close();
}
