package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.variant.Bytes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** Spark's {@code hash} and {@code xxhash64}: each scalar's bytes are hashed with the hash so far as the seed. */
final class RowHash {
    private static final int SEED = 42;

    private interface Algorithm {
        long hash(byte[] bytes, long seed);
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
        Algorithm algorithm = wide
                ? (bytes, seed) -> XXHashFactory.safeInstance().hash64().hash(bytes, 0, bytes.length, seed)
                : RowHash::murmur;
        return new Invocation(call.name(), List.of(row), call.environment(), call.written())
                .boxed(wide ? BIGINT : INT, values -> hash(values[0], row.type(), SEED, algorithm));
    }

    private static long hash(@Nullable Object value, DataType type, long seed, Algorithm algorithm) {
        if (!(value instanceof List<?> items)) {
            return value == null ? seed : algorithm.hash(bytes(value, type), seed);
        }
        long hash = seed;
        for (int i = 0; i < items.size(); i++) {
            hash = hash(items.get(i), type.children().get(type instanceof StructType ? i : 0), hash, algorithm);
        }
        return hash;
    }

    private static byte[] bytes(Object value, DataType type) {
        if (value instanceof Long number) {
            boolean narrow = type instanceof IntervalType interval
                    ? interval.countsMonths()
                    : ((Primitive) type).maxValue() <= Integer.MAX_VALUE;
            return word(number, narrow);
        }
        if (value instanceof Double number) {
            return word(
                    type == FLOAT
                            ? Float.floatToIntBits(number.floatValue() + 0f)
                            : Double.doubleToLongBits(number + 0.0),
                    type == FLOAT);
        }
        if (value instanceof BigDecimal number) {
            return type.storage() == Storage.LONG
                    ? word(number.unscaledValue().longValue(), false)
                    : number.unscaledValue().toByteArray();
        }
        if (value instanceof Boolean flag) {
            return word(flag ? 1 : 0, true);
        }
        return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    }

    private static byte[] word(long value, boolean narrow) {
        byte[] bytes = new byte[Long.BYTES];
        Bytes.putLong(bytes, 0, value);
        return narrow ? Arrays.copyOf(bytes, Integer.BYTES) : bytes;
    }

    /** No library has this one: unlike the standard Murmur3, Spark mixes the last bytes one at a time. */
    private static long murmur(byte[] bytes, long seed) {
        int hash = (int) seed;
        for (int at = 0; at < bytes.length; ) {
            boolean wholeWord = at + Integer.BYTES <= bytes.length;
            int word = wholeWord ? Bytes.getInt(bytes, at) : bytes[at];
            at += wholeWord ? Integer.BYTES : 1;
            hash = Integer.rotateLeft(hash ^ (Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593), 13) * 5
                    + 0xE6546B64;
        }
        hash ^= bytes.length;
        hash = (hash ^ (hash >>> 16)) * 0x85EBCA6B;
        hash = (hash ^ (hash >>> 13)) * 0xC2B2AE35;
        return hash ^ (hash >>> 16);
    }
}
