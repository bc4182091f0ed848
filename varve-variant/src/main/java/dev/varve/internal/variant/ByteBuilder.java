package dev.varve.internal.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import java.util.Arrays;

/** A growable, reusable array of bytes. Numbers are appended in little-endian order. */
public final class ByteBuilder {
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 16;

    private byte[] bytes;
    private int length;

    public ByteBuilder() {
        this(64);
    }

    public ByteBuilder(int capacity) {
        bytes = new byte[capacity];
    }

    /** The backing array, which is replaced when the builder grows. */
    public byte[] array() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Truncates, or takes in bytes that the caller wrote after {@link #reserve}. */
    public void setLength(int newLength) {
        length = newLength;
    }

    public void clear() {
        length = 0;
    }

    /** Makes room for {@code count} more bytes and returns the backing array. */
    public byte[] reserve(long count) {
        if (count > bytes.length - length) {
            grow(count);
        }
        return bytes;
    }

    private void grow(long count) {
        long needed = length + count;
        if (needed > MAX_CAPACITY) {
            throw new VarveException(
                    "EXCEED_LIMIT_LENGTH", "The values of one batch exceed 2 GiB. Select smaller parts of them.");
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_CAPACITY, Math.max(needed + 16, 2L * bytes.length)));
    }

    public void appendByte(int value) {
        reserve(1)[length++] = (byte) value;
    }

    public void appendInt(int value) {
        Bytes.putInt(reserve(Integer.BYTES), length, value);
        length += Integer.BYTES;
    }

    public void appendLong(long value) {
        appendLowBytes(value, Long.BYTES);
    }

    /** Appends the low {@code width} bytes of the value, at most eight. */
    public void appendLowBytes(long value, int width) {
        Bytes.putLong(reserve(Long.BYTES), length, value);
        length += width;
    }

    public void append(byte[] source) {
        append(source, 0, source.length);
    }

    public void append(ByteBuilder source) {
        append(source.bytes, 0, source.length);
    }

    public void append(byte[] source, int offset, int count) {
        System.arraycopy(source, offset, reserve(count), length, count);
        length += count;
    }

    public void appendUtf8(String text) {
        append(text.getBytes(UTF_8));
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, length);
    }

    /** The content, decoded as UTF-8. */
    @Override
    public String toString() {
        return new String(bytes, 0, length, UTF_8);
    }
}
