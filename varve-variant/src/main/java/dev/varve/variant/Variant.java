package dev.varve.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Temporals;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.Values;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.VariantValidator;
import dev.varve.internal.variant.json.JsonPrinter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An immutable value in the Parquet Variant encoding: a view of metadata bytes, which hold the keys, and value bytes.
 *
 * <pre>{@code
 * Variant order = Variant.parseJson("{\"items\":[{\"sku\":\"P7\",\"price\":2.50}]}");
 * order.get(VariantPath.parse("$.items[0].price")).getDecimal();   // 2.5
 * order.field("items").toJson();                                   // [{"price":2.5,"sku":"P7"}]
 * }</pre>
 *
 * <p>A lookup decodes nothing else, and returns a view of the same bytes. Each view checks its own header in constant
 * time; {@link #validate} checks everything. A getter does not convert: on a value of another type it throws a
 * {@link VarveException} with the condition INVALID_VARIANT_CAST. A value holds at most 128 MiB and nests at most 1,000
 * deep.
 */
public final class Variant {
    /** JSON's {@code null}. */
    public static final Variant NULL = of(Metadata.empty(), new byte[] {0});

    /** Only small documents share a builder, so that an idle thread does not keep large buffers. */
    private static final int MAX_REUSED_BYTES = 1 << 16;

    private static final ThreadLocal<VariantBuilder> BUILDERS = new ThreadLocal<>() {
        @Override
        protected VariantBuilder initialValue() {
            return new VariantBuilder();
        }
    };

    private final byte[] metadata;
    private final int metadataOffset;
    private final byte[] value;
    private final int valueOffset;

    private Variant(byte[] metadata, int metadataOffset, byte[] value, int valueOffset) {
        this.metadata = metadata;
        this.metadataOffset = metadataOffset;
        this.value = value;
        this.valueOffset = valueOffset;
        try {
            Values.byteLength(value, valueOffset);
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    /** A view of encoded bytes, which are not copied and must not change. */
    public static Variant of(byte[] metadata, byte[] value) {
        return of(metadata, 0, value, 0);
    }

    /** A view of encoded bytes that start at the given offsets. */
    public static Variant of(byte[] metadata, int metadataOffset, byte[] value, int valueOffset) {
        VariantValidator.checkMetadataHeader(metadata, metadataOffset, metadata.length - metadataOffset);
        return new Variant(metadata, metadataOffset, value, valueOffset);
    }

    /**
     * Parses exactly one JSON document.
     *
     * @throws VarveException MALFORMED_RECORD_IN_PARSING, also for a repeated key or a number beyond a double's range
     */
    public static Variant parseJson(String json) {
        return parseJson(Utf8.encode(json));
    }

    /** Parses exactly one JSON document in UTF-8. */
    public static Variant parseJson(byte[] utf8) {
        VariantBuilder builder = utf8.length <= MAX_REUSED_BYTES ? BUILDERS.get() : new VariantBuilder();
        builder.reset();
        return builder.appendJson(utf8, 0, utf8.length).build();
    }

    public VariantType type() {
        return Values.type(value, valueOffset);
    }

    public boolean isNull() {
        return Values.isNull(value, valueOffset);
    }

    public boolean getBoolean() {
        expect(VariantType.BOOLEAN);
        return Values.getBoolean(value, valueOffset);
    }

    public long getLong() {
        expect(VariantType.LONG);
        return Values.getLong(value, valueOffset);
    }

    /** A DECIMAL, without zeros at the end of its fraction. */
    public BigDecimal getDecimal() {
        expect(VariantType.DECIMAL);
        BigDecimal stripped = Values.getDecimal(value, valueOffset).stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }

    public float getFloat() {
        expect(VariantType.FLOAT);
        return Values.getFloat(value, valueOffset);
    }

    public double getDouble() {
        expect(VariantType.DOUBLE);
        return Values.getDouble(value, valueOffset);
    }

    public String getString() {
        expect(VariantType.STRING);
        return Values.getString(value, valueOffset);
    }

    public byte[] getBinary() {
        expect(VariantType.BINARY);
        int start = Values.stringStart(value, valueOffset);
        return Arrays.copyOfRange(value, start, start + Values.stringLength(value, valueOffset));
    }

    public LocalDate getDate() {
        expect(VariantType.DATE);
        return LocalDate.ofEpochDay(Values.getLong(value, valueOffset));
    }

    public LocalTime getTime() {
        expect(VariantType.TIME);
        return Temporals.time(Values.getLong(value, valueOffset));
    }

    /** A TIMESTAMP or TIMESTAMP_NANOS. */
    public Instant getTimestamp() {
        expect(VariantType.TIMESTAMP, VariantType.TIMESTAMP_NANOS);
        return Temporals.instant(type(), Values.getLong(value, valueOffset));
    }

    /** A TIMESTAMP_NTZ or TIMESTAMP_NANOS_NTZ. */
    public LocalDateTime getTimestampNtz() {
        expect(VariantType.TIMESTAMP_NTZ, VariantType.TIMESTAMP_NANOS_NTZ);
        return LocalDateTime.ofInstant(Temporals.instant(type(), Values.getLong(value, valueOffset)), ZoneOffset.UTC);
    }

    public UUID getUuid() {
        expect(VariantType.UUID);
        return Values.getUuid(value, valueOffset);
    }

    /** The number of fields of an object or elements of an array. */
    public int size() {
        expect(VariantType.OBJECT, VariantType.ARRAY);
        return Values.size(value, valueOffset);
    }

    /** The keys of an object, in their stored order, which is sorted. */
    public List<String> keys() {
        expect(VariantType.OBJECT);
        List<String> keys = new ArrayList<>();
        try {
            for (int index = 0; index < size(); index++) {
                keys.add(Metadata.key(metadata, metadataOffset, Values.fieldId(value, valueOffset, index)));
            }
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
        return keys;
    }

    /** The elements of an array, or the fields of an object in the order of {@link #keys}. */
    public List<Variant> values() {
        List<Variant> values = new ArrayList<>();
        for (int index = 0; index < size(); index++) {
            values.add(new Variant(metadata, metadataOffset, value, Values.child(value, valueOffset, index)));
        }
        return values;
    }

    /** The field with this key, or null if there is none or this is not an object. */
    public @Nullable Variant field(String key) {
        try {
            return at(Values.field(metadata, metadataOffset, value, valueOffset, key.getBytes(UTF_8)));
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    /** The element at this index, or null if there is none or this is not an array. */
    public @Nullable Variant element(int index) {
        return at(Values.element(value, valueOffset, index));
    }

    /** The value at a path, or null if there is none. */
    public @Nullable Variant get(VariantPath path) {
        try {
            return at(Values.find(metadata, metadataOffset, value, valueOffset, path));
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    private @Nullable Variant at(int offset) {
        return offset == Values.MISSING ? null : new Variant(metadata, metadataOffset, value, offset);
    }

    /** Compact JSON, as Spark prints it, with timestamps in UTC. */
    public String toJson() {
        return toJson(ZoneOffset.UTC);
    }

    /** Compact JSON, as Spark prints it, with timestamps in the given zone. */
    public String toJson(ZoneId zone) {
        ByteBuilder json = new ByteBuilder(2 * Math.min(valueLength(), 1 << 20) + 32);
        new JsonPrinter(zone).print(metadata, metadataOffset, value, valueOffset, json);
        return json.toString();
    }

    /**
     * Checks every size, offset, key and string, in linear time.
     *
     * @throws VarveException MALFORMED_VARIANT
     */
    public void validate() {
        VariantValidator.validateMetadata(metadata, metadataOffset, metadataLength());
        VariantValidator.validateValue(metadata, metadataOffset, value, valueOffset, valueLength());
    }

    /** A copy of the encoded metadata. */
    public byte[] metadataBytes() {
        return Arrays.copyOfRange(metadata, metadataOffset, metadataOffset + metadataLength());
    }

    /** A copy of the encoded value. */
    public byte[] valueBytes() {
        return Arrays.copyOfRange(value, valueOffset, valueOffset + valueLength());
    }

    /** The shared array that holds the metadata. Do not change it. */
    public byte[] metadataArray() {
        return metadata;
    }

    public int metadataOffset() {
        return metadataOffset;
    }

    public int metadataLength() {
        return Metadata.byteLength(metadata, metadataOffset);
    }

    /** The shared array that holds the value. Do not change it. */
    public byte[] valueArray() {
        return value;
    }

    public int valueOffset() {
        return valueOffset;
    }

    public int valueLength() {
        return Values.byteLength(value, valueOffset);
    }

    /** Whether the other holds the same types and values, however each is encoded. */
    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Variant that) || type() != that.type() || !toJson().equals(that.toJson())) {
            return false;
        }
        return sameTypes(that);
    }

    private boolean sameTypes(Variant that) {
        if (type() != that.type()) {
            return false;
        }
        if (type().isContainer()) {
            List<Variant> ours = values();
            List<Variant> theirs = that.values();
            for (int index = 0; index < ours.size(); index++) {
                if (!ours.get(index).sameTypes(theirs.get(index))) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return Objects.hash(type(), toJson());
    }

    /** The same as {@link #toJson()}. */
    @Override
    public String toString() {
        return toJson();
    }

    private void expect(VariantType expected) {
        expect(expected, expected);
    }

    private void expect(VariantType expected, VariantType alternative) {
        VariantType actual = type();
        if (actual != expected && actual != alternative) {
            throw new VarveException(
                    "INVALID_VARIANT_CAST", "The variant is " + actual + ", not " + expected + ". Check type() first.");
        }
    }
}
