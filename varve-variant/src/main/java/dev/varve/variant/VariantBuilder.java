package dev.varve.variant;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.DuplicateKeys;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.internal.variant.json.JsonTokenizer;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;

/**
 * Builds variants from a stream of calls, at the least widths that hold them.
 *
 * <pre>{@code
 * Variant point = new VariantBuilder()
 *         .beginObject()
 *         .key("x").appendLong(3)
 *         .key("tags").beginArray().appendString("new").endArray()
 *         .endObject()
 *         .build();
 * }</pre>
 *
 * <p>A builder is not thread-safe. It is ready for the next value after {@link #build}, and keeps its buffers; after an
 * exception, call {@link #reset}. A call out of order throws {@link IllegalStateException}.
 */
public final class VariantBuilder {
    private final VariantWriter writer = new VariantWriter();
    private final JsonTokenizer tokenizer = new JsonTokenizer(false);
    /** The opening bracket of each open container. */
    private final ByteBuilder open = new ByteBuilder();

    private boolean hasKey;
    private boolean hasRoot;

    /** Makes the last field with a key replace earlier ones. By default a repeated key is VARIANT_DUPLICATE_KEY. */
    public VariantBuilder allowDuplicateKeys(boolean allow) {
        writer.setDuplicateKeys(allow ? DuplicateKeys.LAST_WINS : DuplicateKeys.FAIL);
        return this;
    }

    public VariantBuilder beginObject() {
        nextValue().beginObject();
        open.appendByte('{');
        return this;
    }

    /** Names the next value, in the open object. */
    public VariantBuilder key(String name) {
        require(isInside('{') && !hasKey, "A key belongs in an object, before each value");
        byte[] utf8 = Utf8.encode(name);
        writer.key(utf8, 0, utf8.length);
        hasKey = true;
        return this;
    }

    public VariantBuilder endObject() {
        close('{');
        writer.endObject();
        return this;
    }

    public VariantBuilder beginArray() {
        nextValue().beginArray();
        open.appendByte('[');
        return this;
    }

    public VariantBuilder endArray() {
        close('[');
        writer.endArray();
        return this;
    }

    public VariantBuilder appendNull() {
        Scalars.appendNull(nextValue().scalar());
        return this;
    }

    public VariantBuilder appendBoolean(boolean value) {
        Scalars.appendBoolean(nextValue().scalar(), value);
        return this;
    }

    public VariantBuilder appendLong(long value) {
        Scalars.appendLong(nextValue().scalar(), value);
        return this;
    }

    /** Appends a decimal of at most 38 digits. */
    public VariantBuilder appendDecimal(BigDecimal value) {
        Scalars.appendDecimal(nextValue().scalar(), value);
        return this;
    }

    /** Appends {@code unscaled} divided by ten to the power {@code scale}. */
    public VariantBuilder appendDecimal(long unscaled, int scale) {
        if (scale < 0 || scale > VariantFormat.MAX_DECIMAL_DIGITS) {
            return appendDecimal(BigDecimal.valueOf(unscaled, scale));
        }
        Scalars.appendDecimal(nextValue().scalar(), unscaled, scale);
        return this;
    }

    public VariantBuilder appendFloat(float value) {
        Scalars.appendFloat(nextValue().scalar(), value);
        return this;
    }

    public VariantBuilder appendDouble(double value) {
        Scalars.appendDouble(nextValue().scalar(), value);
        return this;
    }

    public VariantBuilder appendString(String value) {
        byte[] utf8 = Utf8.encode(value);
        return appendString(utf8, 0, utf8.length);
    }

    /** Appends a string given as valid UTF-8. */
    public VariantBuilder appendString(byte[] utf8, int offset, int length) {
        Scalars.appendString(nextValue().scalar(), utf8, offset, length);
        return this;
    }

    public VariantBuilder appendBinary(byte[] value) {
        Scalars.appendBinary(nextValue().scalar(), value, 0, value.length);
        return this;
    }

    public VariantBuilder appendUuid(UUID value) {
        ByteBuffer bytes = ByteBuffer.allocate(16);
        bytes.putLong(value.getMostSignificantBits()).putLong(value.getLeastSignificantBits());
        Scalars.appendUuid(nextValue().scalar(), bytes.array(), 0);
        return this;
    }

    public VariantBuilder appendDate(LocalDate value) {
        return appendTemporal(VariantType.DATE, value.toEpochDay());
    }

    /** Appends a time of day, to the microsecond. */
    public VariantBuilder appendTime(LocalTime value) {
        return appendTemporal(VariantType.TIME, value.toNanoOfDay() / 1000);
    }

    /** Appends a TIMESTAMP, or a TIMESTAMP_NANOS if microseconds would lose digits. */
    public VariantBuilder appendTimestamp(Instant value) {
        return appendInstant(value, VariantType.TIMESTAMP, VariantType.TIMESTAMP_NANOS);
    }

    /** Appends a TIMESTAMP_NTZ, or a TIMESTAMP_NANOS_NTZ if microseconds would lose digits. */
    public VariantBuilder appendTimestampNtz(LocalDateTime value) {
        return appendInstant(
                value.toInstant(ZoneOffset.UTC), VariantType.TIMESTAMP_NTZ, VariantType.TIMESTAMP_NANOS_NTZ);
    }

    private VariantBuilder appendInstant(Instant value, VariantType microsType, VariantType nanosType) {
        long seconds = value.getEpochSecond();
        int nanos = value.getNano();
        return nanos % 1000 == 0
                ? appendTemporal(microsType, Math.addExact(Math.multiplyExact(seconds, 1_000_000), nanos / 1000))
                : appendTemporal(nanosType, Math.addExact(Math.multiplyExact(seconds, 1_000_000_000), nanos));
    }

    /** Appends a date, time or timestamp in the unit that its {@link VariantType} names. */
    public VariantBuilder appendTemporal(VariantType type, long value) {
        Scalars.appendTemporal(nextValue().scalar(), type, value);
        return this;
    }

    /** Appends a copy of another variant. */
    public VariantBuilder append(Variant value) {
        nextValue()
                .appendVariant(value.metadataArray(), value.metadataOffset(), value.valueArray(), value.valueOffset());
        return this;
    }

    /** Appends exactly one JSON document, as {@link Variant#parseJson} reads it. */
    public VariantBuilder appendJson(byte[] utf8, int offset, int length) {
        tokenizer.reset(utf8, offset, length);
        nextValue().append(tokenizer.next(), tokenizer);
        tokenizer.expectEnd();
        return this;
    }

    /** The finished value. */
    public Variant build() {
        require(hasRoot && open.length() == 0, "The value is not complete");
        Variant built = writer.build();
        reset();
        return built;
    }

    /** Discards whatever has been appended. */
    public void reset() {
        writer.reset();
        open.clear();
        hasKey = false;
        hasRoot = false;
    }

    private VariantWriter nextValue() {
        require(hasKey || isInside('[') || !hasRoot, "A variant has one root value, and each field needs a key");
        hasKey = false;
        hasRoot = true;
        return writer;
    }

    private boolean isInside(char bracket) {
        return open.length() > 0 && open.array()[open.length() - 1] == bracket;
    }

    private void close(char bracket) {
        require(isInside(bracket) && !hasKey, "No such container is open, or its last key has no value");
        open.setLength(open.length() - 1);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalStateException(message);
        }
    }
}
