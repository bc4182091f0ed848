package dev.varve.jdbc;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.client.RowCursor;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rows that are streamed from a running query. */
final class VarveResultSet extends ForwardOnlyResultSet {
    private final @Nullable VarveStatement statement;
    private final RowCursor cursor;
    private final long maxRows;
    private final boolean hasRows;
    private final Map<String, Integer> columnsByLabel = new HashMap<>();
    private long row;
    private boolean isOver;
    private boolean wasNull;
    private int fetchSize;
    private volatile boolean isClosed;

    /** @param maxRows zero for no limit */
    VarveResultSet(@Nullable VarveStatement statement, RowCursor cursor, long maxRows) {
        this.statement = statement;
        this.cursor = cursor;
        this.maxRows = maxRows;
        this.hasRows = cursor.prefetch();
    }

    @Override
    public boolean next() throws SQLException {
        if (isClosed) {
            throw Errors.misuse("The result set is closed.");
        }
        try {
            if (maxRows > 0 && row == maxRows) {
                cursor.close();
            }
            isOver = !cursor.next();
        } catch (VarveException e) {
            throw Errors.translate(e);
        }
        row += isOver ? 0 : 1;
        return !isOver;
    }

    @Override
    public void close() {
        if (!isClosed) {
            isClosed = true;
            cursor.close();
            if (statement != null) {
                statement.resultClosed(this);
            }
        }
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        Integer known = columnsByLabel.get(label);
        if (known == null) {
            known = searchColumn(label);
            columnsByLabel.put(label, known);
        }
        return known;
    }

    private int searchColumn(String label) throws SQLException {
        List<String> names = cursor.columnNames();
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(label)) {
                return (names.contains(label) ? names.indexOf(label) : i) + 1;
            }
        }
        throw new SQLException("There is no column " + label + " among " + String.join(", ", names) + ".", "42703");
    }

    private <T> @Nullable T read(int column, Class<T> type) throws SQLException {
        try {
            T value = cursor.get(column - 1, type);
            wasNull = value == null;
            return value;
        } catch (VarveException e) {
            throw Errors.translate(e);
        }
    }

    private <T> T read(int column, Class<T> type, T forNull) throws SQLException {
        return Objects.requireNonNullElse(read(column, type), forNull);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        try {
            String text = cursor.getText(column - 1);
            wasNull = text == null;
            return text;
        } catch (VarveException e) {
            throw Errors.translate(e);
        }
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, JdbcType.of(getMetaData().type(column)).javaClass());
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == String.class) {
            return type.cast(getString(column));
        }
        if (type == Date.class) {
            return type.cast(getDate(column));
        }
        if (type == Timestamp.class) {
            return type.cast(getTimestamp(column));
        }
        if (type == OffsetDateTime.class) {
            Instant instant = read(column, Instant.class);
            return instant == null ? null : type.cast(OffsetDateTime.ofInstant(instant, cursor.zone()));
        }
        return read(column, type);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        LocalDate date = read(column, LocalDate.class);
        if (date == null) {
            return null;
        }
        return calendar == null
                ? Date.valueOf(date)
                : new Date(date.atStartOfDay(calendar.getTimeZone().toZoneId())
                        .toInstant()
                        .toEpochMilli());
    }

    /** The calendar places a value that has no zone. A TIMESTAMP is an instant, whatever the calendar. */
    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        DataType type = getMetaData().type(column);
        if (type != TIMESTAMP_NTZ && type != DATE) {
            Instant instant = read(column, Instant.class);
            return instant == null ? null : Timestamp.from(instant);
        }
        LocalDateTime local = read(column, LocalDateTime.class);
        if (local == null) {
            return null;
        }
        return calendar == null
                ? Timestamp.valueOf(local)
                : Timestamp.from(local.atZone(calendar.getTimeZone().toZoneId()).toInstant());
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public Columns getMetaData() {
        return new Columns(cursor.schema());
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return read(column, Boolean.class, false);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return read(column, Byte.class, (byte) 0);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return read(column, Short.class, (short) 0);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return read(column, Integer.class, 0);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return read(column, Long.class, 0L);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return read(column, Float.class, 0f);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        return read(column, Double.class, 0d);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return read(column, BigDecimal.class);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return read(column, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return null;
    }

    @Override
    public void clearWarnings() {}

    @Override
    public int getRow() {
        return isOver ? 0 : (int) row;
    }

    @Override
    public boolean isBeforeFirst() {
        return row == 0 && hasRows;
    }

    @Override
    public boolean isFirst() {
        return row == 1 && !isOver;
    }

    @Override
    public boolean isAfterLast() {
        return isOver && hasRows;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public void setFetchSize(int rows) {
        fetchSize = rows;
    }
}
