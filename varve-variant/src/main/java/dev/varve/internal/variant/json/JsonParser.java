package dev.varve.internal.variant.json;

import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.DuplicateKeys;
import dev.varve.internal.variant.VariantWriter;

/** Turns one JSON document after another into variant bytes. Reusable, and not thread-safe. */
public final class JsonParser {
    private final JsonTokenizer tokenizer;
    private final VariantWriter writer = new VariantWriter();

    /** The strict parser behind {@code parse_json}. */
    public JsonParser() {
        this(false, false);
    }

    public JsonParser(boolean allowNonFinite, boolean allowDuplicateKeys) {
        tokenizer = new JsonTokenizer(allowNonFinite);
        writer.setDuplicateKeys(allowDuplicateKeys ? DuplicateKeys.LAST_WINS : DuplicateKeys.FAIL);
    }

    /** Parses text that is exactly one document and appends its two parts; on {@link JsonException}, nothing. */
    public void parse(byte[] utf8, int offset, int length, ByteBuilder metadata, ByteBuilder value) {
        read(utf8, offset, length);
        tokenizer.expectEnd();
        writeTo(metadata, value);
    }

    /** Reads the first document of the text, and returns the index after it. */
    public int read(byte[] utf8, int offset, int length) {
        tokenizer.reset(utf8, offset, length);
        writer.reset();
        writer.append(tokenizer.next(), tokenizer);
        return tokenizer.position();
    }

    /** Appends the two parts of the document last read. */
    public void writeTo(ByteBuilder metadata, ByteBuilder value) {
        writer.writeValueTo(value);
        writer.keys().writeTo(metadata);
    }
}
