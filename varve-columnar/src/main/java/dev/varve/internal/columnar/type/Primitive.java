package dev.varve.internal.columnar.type;

/** The types that take no parameters. */
public enum Primitive implements DataType {
    /** The type of a bare NULL. */
    VOID(Storage.LONG),
    BOOLEAN(Storage.LONG),
    TINYINT(Storage.LONG),
    SMALLINT(Storage.LONG),
    INT(Storage.LONG),
    BIGINT(Storage.LONG),
    FLOAT(Storage.DOUBLE),
    DOUBLE(Storage.DOUBLE),
    STRING(Storage.BYTES),
    BINARY(Storage.BYTES),
    /** Days since 1970-01-01. */
    DATE(Storage.LONG),
    /** Microseconds since 1970-01-01T00:00Z. */
    TIMESTAMP(Storage.LONG),
    /** Microseconds since 1970-01-01T00:00 on a wall clock. */
    TIMESTAMP_NTZ(Storage.LONG),
    VARIANT(Storage.VARIANT);

    private final Storage storage;

    Primitive(Storage storage) {
        this.storage = storage;
    }

    @Override
    public String sql() {
        return name();
    }

    @Override
    public Storage storage() {
        return storage;
    }

    /** The largest value of an integer type; the smallest is its bitwise complement. */
    public long maxValue() {
        return switch (this) {
            case TINYINT -> Byte.MAX_VALUE;
            case SMALLINT -> Short.MAX_VALUE;
            case INT, DATE -> Integer.MAX_VALUE;
            default -> Long.MAX_VALUE;
        };
    }
}
