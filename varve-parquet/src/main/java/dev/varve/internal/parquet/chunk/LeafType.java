package dev.varve.internal.parquet.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * How a SQL type is stored in Parquet.
 *
 * @param physical the number of the physical type in the format
 */
public record LeafType(DataType type, int physical) {
    static final int BOOLEANS = 0;
    static final int INT32 = 1;
    static final int INT64 = 2;
    static final int FLOATS = 4;
    static final int DOUBLES = 5;
    static final int BYTE_ARRAY = 6;
    static final int FIXED_BYTES = 7;
    /** The width of a decimal of more than 18 digits. */
    static final int WIDE_DECIMAL_BYTES = 16;

    private static final int MAX_INT32_DIGITS = 9;

    static LeafType of(DataType type) {
        int physical = switch (type) {
            case DecimalType decimal when decimal.precision() <= MAX_INT32_DIGITS -> INT32;
            case DecimalType decimal -> decimal.precision() <= DecimalType.MAX_SHORT_PRECISION ? INT64 : FIXED_BYTES;
            case IntervalType interval -> interval.countsMonths() ? INT32 : INT64;
            case Primitive primitive ->
                switch (primitive) {
                    case BOOLEAN -> BOOLEANS;
                    case VOID, TINYINT, SMALLINT, INT, DATE -> INT32;
                    case BIGINT, TIMESTAMP, TIMESTAMP_NTZ -> INT64;
                    case FLOAT -> FLOATS;
                    case DOUBLE -> DOUBLES;
                    case STRING, BINARY -> BYTE_ARRAY;
                    case VARIANT -> throw new IllegalArgumentException("A variant is not a leaf");
                };
            default -> throw new IllegalArgumentException("A nested type is not a leaf");
        };
        return new LeafType(type, physical);
    }

    /** Writes a schema element, with the converted type for older readers as well as the logical type. */
    void writeSchema(ThriftWriter out, Leaf leaf) {
        out.begin().intField(1, physical);
        if (physical == FIXED_BYTES) {
            out.intField(2, WIDE_DECIMAL_BYTES);
        }
        leaf.writeNameTo(out);
        if (type instanceof DecimalType decimal) {
            leaf.writeFieldIdTo(out.intField(6, 5).intField(7, decimal.scale()).intField(8, decimal.precision()));
            out.begin(10).begin(5).intField(1, decimal.scale()).intField(2, decimal.precision());
            out.end().end();
        } else if (type instanceof Primitive primitive) {
            writeAnnotations(out, primitive, leaf);
        } else {
            leaf.writeFieldIdTo(out);
        }
        out.end();
    }

    private static void writeAnnotations(ThriftWriter out, Primitive type, Leaf leaf) {
        switch (type) {
            case STRING -> out.intField(6, 0);
            case DATE -> out.intField(6, 6);
            case TIMESTAMP -> out.intField(6, 10);
            case TINYINT -> out.intField(6, 15);
            case SMALLINT -> out.intField(6, 16);
            default -> {}
        }
        leaf.writeFieldIdTo(out);
        switch (type) {
            case STRING -> out.begin(10).begin(1).end().end();
            case DATE -> out.begin(10).begin(6).end().end();
            case VOID -> out.begin(10).begin(11).end().end();
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                out.begin(10).begin(8).booleanField(1, type == Primitive.TIMESTAMP);
                out.begin(2).begin(2).end().end().end().end();
            }
            case TINYINT, SMALLINT -> {
                out.begin(10).begin(10).byteField(1, type == Primitive.TINYINT ? 8 : 16);
                out.booleanField(2, true).end().end();
            }
            default -> {}
        }
    }

    /** Compares two values in their plain encoding. */
    int compare(byte[] left, byte[] right) {
        return switch (physical) {
            case BYTE_ARRAY -> Arrays.compareUnsigned(left, right);
            case FIXED_BYTES -> new BigInteger(left).compareTo(new BigInteger(right));
            case FLOATS, DOUBLES -> Double.compare(toDouble(left), toDouble(right));
            default -> Long.compare(toLong(left), toLong(right));
        };
    }

    /** A value in its plain encoding as a Long, Double, BigDecimal, String or byte[]. */
    Object toObject(byte[] plain) {
        if (type instanceof DecimalType decimal) {
            return physical == FIXED_BYTES
                    ? new BigDecimal(new BigInteger(plain), decimal.scale())
                    : BigDecimal.valueOf(toLong(plain), decimal.scale());
        } else if (physical == BYTE_ARRAY) {
            return type == Primitive.STRING ? new String(plain, UTF_8) : plain;
        } else if (type.isFloating()) {
            return toDouble(plain);
        }
        return toLong(plain);
    }

    private static long toLong(byte[] plain) {
        return plain.length == 1
                ? plain[0]
                : plain.length == Integer.BYTES ? Bytes.getInt(plain, 0) : Bytes.getLong(plain, 0);
    }

    private double toDouble(byte[] plain) {
        return physical == FLOATS ? Float.intBitsToFloat((int) toLong(plain)) : Double.longBitsToDouble(toLong(plain));
    }
}
