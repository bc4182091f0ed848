package dev.varve.internal.variant;

import dev.varve.internal.variant.json.JsonText;
import java.util.Arrays;

/**
 * A key that a cursor can recognise by comparing bytes.
 *
 * @param utf8 the key
 * @param json its usual spelling in JSON, with the quotes and the colon
 * @param firstWord the first eight bytes of that spelling, or all of a shorter one
 * @param secondWord the next eight, in the same way
 */
public record ExpectedKey(byte[] utf8, byte[] json, long firstWord, long firstMask, long secondWord, long secondMask) {
    public static ExpectedKey of(byte[] utf8) {
        ByteBuilder json = new ByteBuilder();
        JsonText.appendString(json, utf8, 0, utf8.length);
        json.appendByte(':');
        byte[] words = Arrays.copyOf(json.toByteArray(), 2 * Long.BYTES);
        return new ExpectedKey(
                utf8,
                json.toByteArray(),
                Bytes.getLong(words, 0),
                mask(json.length()),
                Bytes.getLong(words, Long.BYTES),
                mask(json.length() - Long.BYTES));
    }

    private static long mask(int length) {
        return length >= Long.BYTES ? -1L : (1L << (Byte.SIZE * Math.max(0, length))) - 1;
    }

    /** Whether the text at this offset is the key's spelling in JSON. The array has room for that, and for 16 bytes. */
    @Inline
    public boolean isSpelledAt(byte[] text, int offset) {
        long difference = ((Bytes.getLong(text, offset) & firstMask) ^ firstWord)
                | ((Bytes.getLong(text, offset + Long.BYTES) & secondMask) ^ secondWord);
        return difference == 0 && (json.length <= 2 * Long.BYTES || Bytes.equal(text, offset, json, 0, json.length));
    }
}
