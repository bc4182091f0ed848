package dev.varve.jdbc;

import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** The columns of a result. */
final class Columns extends Unwrappable implements ResultSetMetaData {
    private final StructType schema;

    Columns(StructType schema) {
        this.schema = schema;
    }

    private Field field(int column) throws SQLException {
        if (column < 1 || column > schema.size()) {
            throw new SQLException(
                    "There is no column " + column + ": they count from 1 to " + schema.size() + ".", "07009");
        }
        return schema.field(column - 1);
    }

    DataType type(int column) throws SQLException {
        return field(column).type();
    }

    @Override
    public int getColumnCount() {
        return schema.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return JdbcType.of(type(column)).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return type(column).sql();
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return JdbcType.of(type(column)).javaClass().getName();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return JdbcType.of(type(column)).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return JdbcType.of(type(column)).scale();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return type(column).isNumeric() ? getPrecision(column) + 2 : Math.min(getPrecision(column), 255);
    }

    @Override
    public int isNullable(int column) {
        return columnNullable;
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return type(column).isNumeric();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return type(column) == STRING;
    }

    @Override
    public boolean isSearchable(int column) throws SQLException {
        return type(column).isOrderable();
    }

    @Override
    public boolean isAutoIncrement(int column) {
        return false;
    }

    @Override
    public boolean isCurrency(int column) {
        return false;
    }

    @Override
    public boolean isReadOnly(int column) {
        return true;
    }

    @Override
    public boolean isWritable(int column) {
        return false;
    }

    @Override
    public boolean isDefinitelyWritable(int column) {
        return false;
    }

    @Override
    public String getTableName(int column) {
        return "";
    }

    @Override
    public String getSchemaName(int column) {
        return "";
    }

    @Override
    public String getCatalogName(int column) {
        return "";
    }
}
