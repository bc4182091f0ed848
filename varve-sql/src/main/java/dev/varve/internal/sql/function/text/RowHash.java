package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.variant.Bytes;
import java.util.Arrays;
import java.util.List;
import net.jpountz.xxhash.XXHashFactory;

/** Spark's {@code hash} and {@code xxhash64}: each scalar's bytes are hashed with the hash so far as the seed. */
final class RowHash {
    private static final int SEED = 42;

    private interface Algorithm {
        long hash(byte[] bytes, int offset, int length, long seed);
    }

    private interface Hasher {
        long hash(int row, long seed);
    }

    private RowHash() {}

    static Expression bind(Invocation call) {
        Expression row = call.environment().call("struct", call.arguments());
        if (!row.type().isOrderable()) {
            boolean hasMap = row.type().contains(MapType.class::isInstance);
            throw call.mismatch(
                    hasMap ? "HASH_MAP_TYPE" : "HASH_VARIANT_TYPE",
                    "equal maps and variants can differ in bytes. Hash to_json of it.");
        }
        boolean wide = call.name().equals("xxhash64");
        Algorithm algorithm = wide ? XXHashFactory.safeInstance().hash64()::hash : RowHash::murmur;
        return new Invocation(call.name(), List.of(row), call.environment(), call.written())
                .returns(wide ? BIGINT : INT, arguments -> {
                    Hasher hasher = hasher(arguments.flat(0), row.type(), algorithm);
                    long[] hashes = new long[arguments.size()];
                    Arrays.setAll(hashes, at -> hasher.hash(at, SEED));
                    return LongVector.of(hashes);
                });
    }

    private static Hasher hasher(Vector flat, DataType type, Algorithm algorithm) {
        Hasher present = switch (type.storage()) {
            case BYTES -> {
                BytesVector bytes = flat.asBytes();
                yield (row, seed) -> algorithm.hash(bytes.data(), bytes.start(row), bytes.length(row), seed);
            }
            case DECIMAL ->
                (row, seed) -> {
                    byte[] digits = flat.asDecimals().get(row).unscaledValue().toByteArray();
                    return algorithm.hash(digits, 0, digits.length, seed);
                };
            case ARRAY -> {
                ArrayVector arrays = flat.asArrays();
                Hasher element =
                        hasher(arrays.elements().flat(), type.children().get(0), algorithm);
                yield (row, seed) -> {
                    long hash = seed;
                    for (int i = arrays.start(row); i < arrays.end(row); i++) {
                        hash = element.hash(i, hash);
                    }
                    return hash;
                };
            }
            case STRUCT -> {
                Hasher[] fields = new Hasher[type.children().size()];
                Arrays.setAll(
                        fields,
                        i -> hasher(
                                flat.asStructs().field(i).flat(),
                                type.children().get(i),
                                algorithm));
                yield (row, seed) -> {
                    long hash = seed;
                    for (Hasher field : fields) {
                        hash = field.hash(row, hash);
                    }
                    return hash;
                };
            }
            default -> words(flat, type, algorithm);
        };
        boolean[] nulls = flat.nulls();
        return nulls == null ? present : (row, seed) -> nulls[row] ? seed : present.hash(row, seed);
    }

    private static Hasher words(Vector flat, DataType type, Algorithm algorithm) {
        boolean narrow = type instanceof IntervalType interval
                ? interval.countsMonths()
                : type == FLOAT
                        || type == BOOLEAN
                        || (type instanceof Primitive integer
                                && !type.isFloating()
                                && integer.maxValue() <= Integer.MAX_VALUE);
        byte[] word = new byte[Long.BYTES];
        return (row, seed) -> {
            Bytes.putLong(
                    word,
                    0,
                    flat instanceof DoubleVector doubles
                            ? (narrow
                                    ? Float.floatToIntBits((float) doubles.get(row) + 0f)
                                    : Double.doubleToLongBits(doubles.get(row) + 0.0))
                            : flat.asLongs().get(row));
            return algorithm.hash(word, 0, narrow ? Integer.BYTES : Long.BYTES, seed);
        };
    }

    /** No library has this one: unlike the standard Murmur3, Spark mixes the last bytes one at a time. */
    private static long murmur(byte[] bytes, int offset, int length, long seed) {
        int hash = (int) seed;
        for (int at = offset, end = offset + length; at < end; ) {
            boolean wholeWord = at + Integer.BYTES <= end;
            int word = wholeWord ? Bytes.getInt(bytes, at) : bytes[at];
            at += wholeWord ? Integer.BYTES : 1;
            hash = Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593), 13) * 5
                    + 0xE6546B64;
        }
        hash ^= length;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }
}
