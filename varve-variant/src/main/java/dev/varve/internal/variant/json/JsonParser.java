package dev.varve.internal.variant.json;

import dev.varve.internal.variant.DuplicateKeys;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns one JSON document after another into variant bytes. Reusable, and not thread-safe. */
public final class JsonParser {
    private final JsonTokenizer tokenizer;
    private final VariantWriter writer = new VariantWriter();
    private final @Nullable PathFilter filter;

    /** The strict parser behind {@code parse_json}. */
    public JsonParser() {
        this(false, false);
    }

    public JsonParser(boolean allowNonFinite, boolean allowDuplicateKeys) {
        this(allowNonFinite, allowDuplicateKeys, List.of(VariantPath.ROOT));
    }

    /** A parser that checks whole documents, but may leave out what none of the paths leads to. */
    public JsonParser(boolean allowNonFinite, boolean allowDuplicateKeys, List<VariantPath> paths) {
        tokenizer = new JsonTokenizer(allowNonFinite);
        filter = paths.contains(VariantPath.ROOT) ? null : new PathFilter(tokenizer, writer, paths);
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
        start(utf8, offset, length);
        if (filter != null && length <= VariantFormat.MAX_SAFE_JSON_BYTES) {
            if (filter.copy()) {
                return writer;
            }
            start(utf8, offset, length);
        }
        writer.append(tokenizer.next(), tokenizer);
        return writer;
    }

    private void start(byte[] utf8, int offset, int length) {
        tokenizer.reset(utf8, offset, length);
        writer.reset();
    }
}
