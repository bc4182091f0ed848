package dev.varve.internal.variant;

import dev.varve.error.VarveException;
import java.nio.charset.StandardCharsets;

/** Strict UTF-8: no overlong form, no surrogate, nothing above U+10FFFF. */
public final class Utf8 {
    private Utf8() {}

    /** The length of the sequence of two to four bytes at {@code offset}, or 0 if it is not a valid one. */
    public static int sequenceLength(byte[] bytes, int offset, int end) {
        int lead = bytes[offset] & 0xFF;
        int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
        if (lead < 0xC2 || lead > 0xF4 || length > end - offset) {
            return 0;
        }
        int second = bytes[offset + 1] & 0xFF;
        int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
        int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
        boolean valid = second >= lowest
                && second <= highest
                && (length < 3 || isContinuation(bytes[offset + 2]))
                && (length < 4 || isContinuation(bytes[offset + 3]));
        return valid ? length : 0;
    }

    /** Unlike {@link String#getBytes}, which would store a question mark, refuses half a surrogate pair. */
    public static byte[] encode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (!Character.isSupplementaryCodePoint(text.codePointAt(i))) {
                    throw new VarveException(
                            "INVALID_UTF8_STRING",
                            "The text has half a surrogate pair at index " + i
                                    + ". Cut strings only between whole characters.");
                }
                i++;
            }
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    public static boolean isContinuation(byte unit) {
        return (unit & 0xC0) == 0x80;
    }

    public static boolean isValid(byte[] bytes, int offset, int length) {
        int end = offset + length;
        for (int position = skipAscii(bytes, offset, end), step;
                position < end;
                position = skipAscii(bytes, position + step, end)) {
            step = sequenceLength(bytes, position, end);
            if (step == 0) {
                return false;
            }
        }
        return true;
    }

    /** The index of the first byte that is not ASCII, or {@code end}. */
    @Inline
    public static int skipAscii(byte[] bytes, int from, int end) {
        int position = from;
        while (end - position >= Long.BYTES && (Bytes.getLong(bytes, position) & Bytes.HIGH_BITS) == 0) {
            position += Long.BYTES;
        }
        while (position < end && bytes[position] >= 0) {
            position++;
        }
        return position;
    }

    /** The character that a valid sequence of two to four bytes spells. */
    public static int codePoint(byte[] bytes, int offset, int length) {
        int point = bytes[offset] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            point = point << 6 | (bytes[offset + i] & 0x3F);
        }
        return point;
    }

    public static int encodedLength(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }

    public static void appendCodePoint(ByteBuilder out, int codePoint) {
        if (codePoint < 0x80) {
            out.appendByte(codePoint);
            return;
        }
        int continuations = encodedLength(codePoint) - 1;
        out.appendByte(0xFF80 >> continuations | codePoint >> (6 * continuations));
        for (int shift = 6 * (continuations - 1); shift >= 0; shift -= 6) {
            out.appendByte(0x80 | (codePoint >> shift & 0x3F));
        }
    }
}
