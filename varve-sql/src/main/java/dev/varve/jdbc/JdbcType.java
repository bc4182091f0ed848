package dev.varve.jdbc;

import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import java.math.BigDecimal;
import java.sql.Types;

/** How a SQL type looks to JDBC. Variants, nested types and intervals are text, which every tool can show. */
record JdbcType(int code, Class<?> javaClass, int precision, int scale) {
    static JdbcType of(DataType type) {
        if (type instanceof DecimalType decimal) {
            return new JdbcType(Types.DECIMAL, BigDecimal.class, decimal.precision(), decimal.scale());
        }
        return switch (type instanceof Primitive primitive ? primitive : STRING) {
            case VOID -> new JdbcType(Types.NULL, Object.class, 0, 0);
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 0);
            case TINYINT -> new JdbcType(Types.TINYINT, Byte.class, 3, 0);
            case SMALLINT -> new JdbcType(Types.SMALLINT, Short.class, 5, 0);
            case INT -> new JdbcType(Types.INTEGER, Integer.class, 10, 0);
            case BIGINT -> new JdbcType(Types.BIGINT, Long.class, 19, 0);
            case FLOAT -> new JdbcType(Types.REAL, Float.class, 7, 0);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 15, 0);
            case STRING, VARIANT -> new JdbcType(Types.VARCHAR, String.class, Integer.MAX_VALUE, 0);
            case BINARY -> new JdbcType(Types.VARBINARY, byte[].class, Integer.MAX_VALUE, 0);
            case DATE -> new JdbcType(Types.DATE, java.sql.Date.class, 10, 0);
            case TIMESTAMP, TIMESTAMP_NTZ -> new JdbcType(Types.TIMESTAMP, java.sql.Timestamp.class, 26, 6);
        };
    }
}
