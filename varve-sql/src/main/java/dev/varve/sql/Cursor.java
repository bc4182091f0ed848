package dev.varve.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, which are computed as they are read. One thread uses it. Columns count from zero.
 *
 * <p>Closing it stops the query.
 */
public interface Cursor extends AutoCloseable {
    List<String> columnNames();

    /** The types as SQL spells them, such as {@code DECIMAL(9,2)}. */
    List<String> columnTypes();

    /** Moves to the next row, or returns false after the last. */
    boolean next();

    /**
     * A value of the current row, or null for NULL. It is a Boolean, Byte, Short, Integer, Long, Float, Double,
     * BigDecimal, String, byte array, LocalDate, Instant (TIMESTAMP), LocalDateTime (TIMESTAMP_NTZ), Duration, Period or
     * {@link dev.varve.variant.Variant}. An array is a List; a map or a struct is a Map.
     */
    @Nullable
    Object get(int column);

    /** A value as one of the classes that {@link #get(int)} lists, by SQL's CAST if it has another type. */
    <T> @Nullable T get(int column, Class<T> type);

    /** A value as Spark's SQL shell prints it, which for a variant is JSON; null for NULL. */
    @Nullable
    String getText(int column);

    /** What the user should know of the statement, such as that a path is in no row. */
    List<String> warnings();

    @Override
    void close();
}
