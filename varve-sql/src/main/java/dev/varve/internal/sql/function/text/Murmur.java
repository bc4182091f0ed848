package dev.varve.internal.sql.function.text;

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
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spark's {@code hash}: Murmur3, with each value's hash the seed of the next and a tail that is mixed a byte at a time. */
final class Murmur {
    private static final int SEED = 42;

    private Murmur() {}

    static Expression bind(Invocation call) {
        Expression row = call.environment().call("struct", call.arguments());
        if (!row.type().isOrderable()) {
            boolean hasMap = row.type().contains(MapType.class::isInstance);
            throw call.mismatch(
                    hasMap ? "HASH_MAP_TYPE" : "HASH_VARIANT_TYPE",
                    "equal maps and variants can differ in bytes. Hash to_json of it.");
        }
        return new Invocation("hash", List.of(row), call.environment(), call.written())
                .boxed(INT, values -> hash(values[0], row.type(), SEED));
    }

    private static int hash(@Nullable Object value, DataType type, int seed) {
        if (value instanceof List<?> items) {
            int hash = seed;
            for (int i = 0; i < items.size(); i++) {
                hash = hash(items.get(i), type.children().get(type instanceof StructType ? i : 0), hash);
            }
            return hash;
        }
        if (value instanceof Long number) {
            boolean narrow = type instanceof IntervalType interval
                    ? interval.countsMonths()
                    : ((Primitive) type).maxValue() <= Integer.MAX_VALUE;
            return narrow ? finish(mix(seed, number.intValue()), Integer.BYTES) : ofLong(number, seed);
        }
        if (value instanceof Double number) {
            return type == FLOAT
                    ? finish(mix(seed, Float.floatToIntBits(number.floatValue() + 0f)), Integer.BYTES)
                    : ofLong(Double.doubleToLongBits(number + 0.0), seed);
        }
        if (value instanceof BigDecimal number) {
            BigInteger unscaled = number.unscaledValue();
            return type.storage() == Storage.LONG
                    ? ofLong(unscaled.longValue(), seed)
                    : ofBytes(unscaled.toByteArray(), seed);
        }
        if (value instanceof Boolean flag) {
            return finish(mix(seed, flag ? 1 : 0), Integer.BYTES);
        }
        return value == null
                ? seed
                : ofBytes(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value, seed);
    }

    private static int ofLong(long value, int seed) {
        return finish(mix(mix(seed, (int) value), (int) (value >>> 32)), Long.BYTES);
    }

    private static int ofBytes(byte[] bytes, int seed) {
        int hash = seed;
        int at = 0;
        for (; at + Integer.BYTES <= bytes.length; at += Integer.BYTES) {
            hash = mix(hash, Bytes.getInt(bytes, at));
        }
        for (; at < bytes.length; at++) {
            hash = mix(hash, bytes[at]);
        }
        return finish(hash, bytes.length);
    }

    private static int mix(int hash, int word) {
        return Integer.rotateLeft(hash ^ Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593, 13) * 5 + 0xE6546B64;
    }

    private static int finish(int state, int length) {
        int hash = state ^ length;
        hash = (hash ^ hash >>> 16) * 0x85EBCA6B;
        hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
        return hash ^ hash >>> 16;
    }
}
