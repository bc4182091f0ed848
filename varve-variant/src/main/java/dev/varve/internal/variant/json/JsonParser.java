package dev.varve.internal.variant.json;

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

    /** Parses text that is exactly one document. The result holds it until the next call. */
    public VariantWriter parse(byte[] utf8, int offset, int length) {
        parseFirst(utf8, offset, length);
        tokenizer.expectEnd();
        return writer;
    }

    /** The same for the first document of the text. */
    public VariantWriter parseFirst(byte[] utf8, int offset, int length) {
        tokenizer.reset(utf8, offset, length);
        writer.reset();
        writer.append(tokenizer.next(), tokenizer);
        return writer;
    }
}
