package dev.varve.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The many setters of a prepared statement, each in terms of {@link #setObject(int, Object)}. */
abstract class ParameterSetters extends VarveStatement implements PreparedStatement {
    ParameterSetters(VarveConnection connection) {
        super(connection);
    }

    @Override
    public abstract void setObject(int index, @Nullable Object value) throws SQLException;

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                index,
                value == null || calendar == null
                        ? value
                        : LocalDate.ofInstant(
                                Instant.ofEpochMilli(value.getTime()),
                                calendar.getTimeZone().toZoneId()));
    }

    @Override
    public void setNull(int index, int type) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNull(int index, int type, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNString(int index, String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte[] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTimestamp(int index, Timestamp value, Calendar calendar) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, Object value, int type) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, Object value, int type, int scale) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setTime(int index, Time value) throws SQLException {
        throw Errors.unsupported("setTime");
    }

    @Override
    public void setAsciiStream(int index, InputStream value, int length) throws SQLException {
        throw Errors.unsupported("setAsciiStream");
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw Errors.unsupported("setUnicodeStream");
    }

    @Override
    public void setBinaryStream(int index, InputStream value, int length) throws SQLException {
        throw Errors.unsupported("setBinaryStream");
    }

    @Override
    public void setCharacterStream(int index, Reader value, int length) throws SQLException {
        throw Errors.unsupported("setCharacterStream");
    }

    @Override
    public void setRef(int index, Ref value) throws SQLException {
        throw Errors.unsupported("setRef");
    }

    @Override
    public void setBlob(int index, Blob value) throws SQLException {
        throw Errors.unsupported("setBlob");
    }

    @Override
    public void setClob(int index, Clob value) throws SQLException {
        throw Errors.unsupported("setClob");
    }

    @Override
    public void setArray(int index, Array value) throws SQLException {
        throw Errors.unsupported("setArray");
    }

    @Override
    public void setTime(int index, Time value, Calendar calendar) throws SQLException {
        throw Errors.unsupported("setTime");
    }

    @Override
    public void setURL(int index, URL value) throws SQLException {
        throw Errors.unsupported("setURL");
    }

    @Override
    public void setRowId(int index, RowId value) throws SQLException {
        throw Errors.unsupported("setRowId");
    }

    @Override
    public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
        throw Errors.unsupported("setNCharacterStream");
    }

    @Override
    public void setNClob(int index, NClob value) throws SQLException {
        throw Errors.unsupported("setNClob");
    }

    @Override
    public void setClob(int index, Reader value, long length) throws SQLException {
        throw Errors.unsupported("setClob");
    }

    @Override
    public void setBlob(int index, InputStream value, long length) throws SQLException {
        throw Errors.unsupported("setBlob");
    }

    @Override
    public void setNClob(int index, Reader value, long length) throws SQLException {
        throw Errors.unsupported("setNClob");
    }

    @Override
    public void setSQLXML(int index, SQLXML value) throws SQLException {
        throw Errors.unsupported("setSQLXML");
    }

    @Override
    public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
        throw Errors.unsupported("setAsciiStream");
    }

    @Override
    public void setBinaryStream(int index, InputStream value, long length) throws SQLException {
        throw Errors.unsupported("setBinaryStream");
    }

    @Override
    public void setCharacterStream(int index, Reader value, long length) throws SQLException {
        throw Errors.unsupported("setCharacterStream");
    }

    @Override
    public void setAsciiStream(int index, InputStream value) throws SQLException {
        throw Errors.unsupported("setAsciiStream");
    }

    @Override
    public void setBinaryStream(int index, InputStream value) throws SQLException {
        throw Errors.unsupported("setBinaryStream");
    }

    @Override
    public void setCharacterStream(int index, Reader value) throws SQLException {
        throw Errors.unsupported("setCharacterStream");
    }

    @Override
    public void setNCharacterStream(int index, Reader value) throws SQLException {
        throw Errors.unsupported("setNCharacterStream");
    }

    @Override
    public void setClob(int index, Reader value) throws SQLException {
        throw Errors.unsupported("setClob");
    }

    @Override
    public void setBlob(int index, InputStream value) throws SQLException {
        throw Errors.unsupported("setBlob");
    }

    @Override
    public void setNClob(int index, Reader value) throws SQLException {
        throw Errors.unsupported("setNClob");
    }
}
