package dev.varve.internal.columnar.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.Inline;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The key form of a vector: flat longs or bytes that are equal and ordered exactly as SQL finds the values. In SQL the
 * two zeros are equal, and NaN equals itself and is above every number.
 */
public final class Keys {
    private Keys() {}

    /** A {@link LongVector} or a {@link BytesVector}. Variants and maps get an equality, but no useful order. */
    public static FlatVector of(Vector vector, DataType type) {
        Vector flat = vector.flat();
        int size = flat.size();
        if (flat instanceof LongVector || flat instanceof BytesVector) {
            return (FlatVector) flat;
        }
        if (flat instanceof DoubleVector doubles) {
            long[] keys = new long[size];
            for (int row = 0; row < size; row++) {
                keys[row] = ofDouble(doubles.get(row));
            }
            return new LongVector(size, keys, flat.nulls());
        }
        BytesBuilder keys = new BytesBuilder(size);
        Encoder encoder = encoder(flat, type, keys);
        for (int row = 0; row < size; row++) {
            if (flat.isNull(row)) {
                keys.appendNull();
            } else {
                encoder.write(row);
                keys.endValue();
            }
        }
        return keys.build();
    }

    public static long ofDouble(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    /** The doubles that these are the key form of. */
    public static DoubleVector toDoubles(LongVector keys) {
        double[] doubles = new double[keys.size()];
        for (int row = 0; row < doubles.length; row++) {
            long key = keys.get(row);
            doubles[row] = Double.longBitsToDouble(key ^ ((key >> 63) & Long.MAX_VALUE));
        }
        return new DoubleVector(doubles.length, doubles, keys.nulls());
    }

    /** Compares two rows, neither NULL, of vectors in key form. */
    @Inline
    public static int compare(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        return left instanceof LongVector longs
                ? Long.compare(longs.get(leftRow), ((LongVector) right).get(rightRow))
                : ((BytesVector) left).compare(leftRow, (BytesVector) right, rightRow);
    }

    /** Whether two rows of vectors in key form are the same, counting two NULLs as the same. */
    @Inline
    public static boolean same(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        boolean leftNull = left.isNull(leftRow);
        boolean rightNull = right.isNull(rightRow);
        return (leftNull || rightNull) ? leftNull == rightNull : compare(left, leftRow, right, rightRow) == 0;
    }

    /** Writes a row that is not NULL so that no value's bytes are a prefix of another's. */
    private interface Encoder {
        void write(int row);
    }

    private static Encoder encoder(Vector flat, DataType type, BytesBuilder out) {
        return switch (type.storage()) {
            case LONG -> row -> writeLong(((LongVector) flat).get(row) ^ Long.MIN_VALUE, out);
            case DOUBLE -> row -> writeLong(ofDouble(flat.asDoubles().get(row)) ^ Long.MIN_VALUE, out);
            case DECIMAL ->
                row -> {
                    DecimalVector decimals = (DecimalVector) flat;
                    BigInteger large = decimals.isLarge(row) ? decimals.get(row).unscaledValue() : null;
                    long low = large == null ? decimals.unscaled(row) : large.longValue();
                    writeLong(
                            (large == null
                                            ? low >> 63
                                            : large.shiftRight(Long.SIZE).longValue())
                                    ^ Long.MIN_VALUE,
                            out);
                    writeLong(low, out);
                };

            case BYTES -> row -> writeBytes((BytesVector) flat, row, out);
            case VARIANT -> {
                BinaryVariantVector variants = flat.asVariants().binary();
                yield row -> writeVariant(variants.get(row), out);
            }
            case ARRAY -> {
                ArrayVector arrays = flat.asArrays().compact();
                Vector elements = type instanceof MapType map ? byKey(arrays, map) : arrays.elements();
                Encoder element = nullable(elements.flat(), Values.elementOf(type), out);
                yield row -> {
                    for (int i = arrays.start(row), end = arrays.end(row); i < end; i++) {
                        element.write(i);
                    }
                    out.write(0);
                };
            }
            case STRUCT -> {
                List<DataType> types = type.children();
                Encoder[] fields = new Encoder[types.size()];
                Arrays.setAll(fields, i -> nullable(flat.asStructs().field(i).flat(), types.get(i), out));
                yield row -> {
                    for (Encoder field : fields) {
                        field.write(row);
                    }
                };
            }
        };
    }

    private static Vector byKey(ArrayVector maps, MapType type) {
        SortColumn keys = new SortColumn(of(maps.elements().asStructs().field(0), type.key()), false, true);
        return maps.elements().take(RowSorter.orderEach(maps, keys));
    }

    /** Inside a nested value NULL sorts first, after only the zero that ends an array. */
    private static Encoder nullable(Vector flat, DataType type, BytesBuilder out) {
        Encoder present = encoder(flat, type, out);
        return row -> {
            out.write(flat.isNull(row) ? 1 : 2);
            if (!flat.isNull(row)) {
                present.write(row);
            }
        };
    }

    /** From types and text, since one value has many encodings and which it has depends on the storage layout. */
    private static void writeVariant(Variant variant, BytesBuilder out) {
        VariantType type = variant.type();
        String head = type == VariantType.OBJECT
                ? variant.keys().stream().map(key -> key.length() + ":" + key).collect(Collectors.joining())
                : type == VariantType.ARRAY ? Integer.toString(variant.size()) : variant.toJson();
        writeBytes(BytesVector.of((type + " " + head).getBytes(UTF_8)), 0, out);
        if (type.isContainer()) {
            variant.values().forEach(child -> writeVariant(child, out));
        }
    }

    private static void writeLong(long value, BytesBuilder out) {
        out.writeWord(Long.reverseBytes(value));
    }

    /** Two zeros end the bytes, so a zero among them is followed by a one. */
    private static void writeBytes(BytesVector bytes, int row, BytesBuilder out) {
        int from = bytes.start(row);
        int end = bytes.end(row);
        for (int i = from; i < end; i++) {
            if (bytes.data()[i] == 0) {
                out.write(bytes.data(), from, i + 1 - from);
                out.write(1);
                from = i + 1;
            }
        }
        out.write(bytes.data(), from, end - from);
        out.write(0);
        out.write(0);
    }
}
