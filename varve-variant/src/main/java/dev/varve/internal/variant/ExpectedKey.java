package dev.varve.internal.variant;

import dev.varve.internal.variant.json.JsonText;

/**
 * A key that a cursor can recognise by comparing bytes.
 *
 * @param utf8 the key
 * @param json its usual spelling in JSON, with the quotes and the colon
 */
public record ExpectedKey(byte[] utf8, byte[] json) {
    public static ExpectedKey of(byte[] utf8) {
        ByteBuilder json = new ByteBuilder();
        JsonText.appendString(json, utf8, 0, utf8.length);
        json.appendByte(':');
        return new ExpectedKey(utf8, json.toByteArray());
    }
}
