package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.columnar.build.DecimalBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.format.Annotation;
import dev.varve.internal.parquet.read.format.Encoding;
import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.parquet.read.format.LegacyCalendar;
import dev.varve.internal.parquet.read.format.PhysicalType;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.variant.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The SQL type of a leaf, and the conversion of its physical values to that type's vectors. */
public final class LeafTypes {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private LeafTypes() {}

    public static DataType typeOf(SchemaNode leaf) {
        Annotation annotation = leaf.annotation();
        PhysicalType physical = leaf.physicalType();
        boolean integral = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        boolean bytes = physical == PhysicalType.BYTE_ARRAY || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        DataType annotated = switch (annotation.kind()) {
            case STRING -> bytes ? Primitive.STRING : null;
            case DECIMAL -> integral || bytes ? decimalType(annotation) : null;
            case DATE -> physical == PhysicalType.INT32 ? Primitive.DATE : null;
            case TIMESTAMP -> physical == PhysicalType.INT64 ? Primitive.TIMESTAMP : null;
            case TIMESTAMP_NTZ -> physical == PhysicalType.INT64 ? Primitive.TIMESTAMP_NTZ : null;
            case SIGNED -> integral ? integerType(annotation.precision()) : null;
            case UNSIGNED -> integral ? integerType(annotation.precision() * 2) : null;
            case FLOAT16 -> bytes && leaf.valueBytes() == 2 ? Primitive.FLOAT : null;
            default -> physicalTypeOf(physical);
        };
        if (annotated == null) {
            throw new FormatException("the column " + leaf.path() + " has an annotation that its type cannot have");
        }
        return annotated;
    }

    private static DataType physicalTypeOf(PhysicalType physical) {
        return switch (physical) {
            case BOOLEAN -> Primitive.BOOLEAN;
            case INT32 -> Primitive.INT;
            case INT64 -> Primitive.BIGINT;
            case INT96 -> Primitive.TIMESTAMP;
            case FLOAT -> Primitive.FLOAT;
            case DOUBLE -> Primitive.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Primitive.BINARY;
        };
    }

    private static DataType decimalType(Annotation decimal) {
        if (decimal.precision() > DecimalType.MAX_PRECISION) {
            throw FormatException.unsupported("decimals of " + decimal.precision() + " digits");
        }
        check(
                decimal.precision() > 0 && decimal.scale() >= 0 && decimal.scale() <= decimal.precision(),
                "a decimal column has a bad precision or scale");
        return new DecimalType(decimal.precision(), decimal.scale());
    }

    private static DataType integerType(int bits) {
        return switch (bits) {
            case 8 -> Primitive.TINYINT;
            case 16 -> Primitive.SMALLINT;
            case 32 -> Primitive.INT;
            case 64 -> Primitive.BIGINT;
            case 128 -> new DecimalType(20, 0);
            default -> throw new FormatException("an integer column has a bad width");
        };
    }

    /** Converts values that are all present. Timestamps keep their unit, since a variant can hold nanoseconds. */
    static Vector convert(Vector physical, SchemaNode leaf, DataType type) {
        int size = physical.size();
        Annotation.Kind kind = leaf.annotation().kind();
        if (type instanceof DecimalType decimal && !(decimal.isShort() && physical instanceof LongVector)) {
            return decimals(physical, decimal, kind == Annotation.Kind.UNSIGNED);
        }
        if (kind == Annotation.Kind.FLOAT16) {
            double[] values = new double[size];
            Arrays.setAll(values, row -> float16(physical.asBytes(), row));
            return new DoubleVector(size, values, null);
        }
        if (kind == Annotation.Kind.UNSIGNED) {
            return longs(size, row -> physical.asLongs().get(row) & 0xFFFF_FFFFL);
        }
        return leaf.physicalType() == PhysicalType.INT96
                ? longs(size, row -> int96(physical.asBytes(), row))
                : physical;
    }

    /** Brings timestamps to microseconds, them and dates to the proleptic Gregorian calendar, and leaves all else alone. */
    public static Vector normalize(Vector stored, SchemaNode leaf) {
        Vector values = toMicros(stored, leaf);
        LegacyCalendar calendar = leaf.legacyCalendar();
        if (calendar == null) {
            return values;
        }
        LongVector legacy = values.asLongs();
        boolean days = leaf.annotation().kind() == Annotation.Kind.DATE;
        return longs(
                        legacy.size(),
                        row -> legacy.isNull(row)
                                ? 0
                                : days ? calendar.rebaseDays(legacy.get(row)) : calendar.rebaseMicros(legacy.get(row)))
                .withNulls(legacy.nulls());
    }

    private static Vector toMicros(Vector values, SchemaNode leaf) {
        Annotation annotation = leaf.annotation();
        boolean timestamp =
                annotation.kind() == Annotation.Kind.TIMESTAMP || annotation.kind() == Annotation.Kind.TIMESTAMP_NTZ;
        if (!timestamp || annotation.precision() == 6) {
            return values;
        }
        LongVector units = values.asLongs();
        return longs(units.size(), row -> {
                    long value = units.get(row);
                    if (annotation.precision() == 9) {
                        return Math.floorDiv(value, 1000);
                    }
                    if (Math.abs(value / 1000) > Long.MAX_VALUE / 1_000_000) {
                        throw FormatException.unsupported("a timestamp beyond the year 294,000");
                    }
                    return value * 1000;
                })
                .withNulls(units.nulls());
    }

    /** A bound from statistics as a vector of one row, or null if it cannot be trusted to follow the type's order. */
    public static @Nullable Vector bound(byte @Nullable [] plain, SchemaNode leaf) {
        PhysicalType physical = leaf.physicalType();
        int expected = physical == PhysicalType.BOOLEAN ? 1 : leaf.valueBytes();
        if (plain == null
                || physical == PhysicalType.INT96
                || leaf.annotation().kind() == Annotation.Kind.OTHER
                || (expected > 0 && plain.length != expected)) {
            return null;
        }
        if (physical == PhysicalType.BYTE_ARRAY) {
            return convert(BytesVector.of(plain), leaf, typeOf(leaf));
        }
        PageValues values = new PageValues(leaf);
        values.decode(Encoding.PLAIN, new PageInput(plain, 0, plain.length), 1);
        Vector bound = toMicros(values.slice(0, 1), leaf);
        // Rebasing changes only what lies well before 1970, and does not quite keep its order.
        return leaf.legacyCalendar() != null && bound.asLongs().get(0) < 0 ? null : bound;
    }

    private static LongVector longs(int size, IntToLongFunction value) {
        long[] values = new long[size];
        Arrays.setAll(values, value);
        return new LongVector(size, values, null);
    }

    private static Vector decimals(Vector physical, DecimalType type, boolean unsigned) {
        if (type.isShort()) {
            return longs(physical.size(), row -> bigEndian(physical.asBytes(), row));
        }
        DecimalBuilder values = new DecimalBuilder(type.scale(), physical.size());
        for (int row = 0; row < physical.size(); row++) {
            BigInteger unscaled;
            if (physical instanceof BytesVector bytes) {
                check(bytes.length(row) > 0, "a decimal has no bytes");
                unscaled = new BigInteger(bytes.data(), bytes.start(row), bytes.length(row));
                check(unscaled.bitLength() < 128, "a decimal has too many digits");
            } else {
                long value = physical.asLongs().get(row);
                unscaled = unsigned ? new BigInteger(Long.toUnsignedString(value)) : BigInteger.valueOf(value);
            }
            values.append(new BigDecimal(unscaled, type.scale()));
        }
        return values.build();
    }

    private static long bigEndian(BytesVector bytes, int row) {
        check(bytes.length(row) > 0, "a decimal has no bytes");
        long value = bytes.data()[bytes.start(row)];
        for (int i = bytes.start(row) + 1; i < bytes.end(row); i++) {
            value = value << 8 | (bytes.data()[i] & 0xFF);
        }
        return value;
    }

    /** Nanoseconds of the day, then the Julian day. The sum may wrap, as it did in the writer. */
    private static long int96(BytesVector bytes, int row) {
        long nanos = Bytes.getLong(bytes.data(), bytes.start(row));
        long day = Bytes.getInt(bytes.data(), bytes.start(row) + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
        return day * Datetimes.MICROS_PER_DAY + nanos / 1000;
    }

    private static double float16(BytesVector bytes, int row) {
        int bits = (bytes.data()[bytes.start(row)] & 0xFF) | (bytes.data()[bytes.start(row) + 1] << 8);
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = exponent == 0x1F
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb((double) (exponent == 0 ? fraction * 2 : fraction + 0x400), exponent - 25);
        return bits < 0 ? -magnitude : magnitude;
    }
}
