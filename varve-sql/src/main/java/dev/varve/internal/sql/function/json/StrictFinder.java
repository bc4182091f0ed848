package dev.varve.internal.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonText;
import dev.varve.internal.variant.json.JsonTokenizer;
import dev.varve.variant.VariantType;
import java.util.List;

/**
 * {@code get_json_object} for a path of keys in strict JSON, which is nearly all its work, on Varve's own tokenizer and
 * without garbage. What it cannot answer it leaves to {@link JsonPath}.
 */
final class StrictFinder {
    /** A row that Jackson must read after all costs double, so after this many no more are tried. */
    private static final int MOST_FAILURES = 16;

    private final JsonTokenizer tokens = new JsonTokenizer(false);
    private final byte[][] keys;
    private final ByteBuilder string = new ByteBuilder();
    private int failures;

    /** What has been found, or NULL while nothing has. */
    private VariantType found = VariantType.NULL;

    StrictFinder(List<String> path) {
        keys = path.stream().map(key -> key.getBytes(UTF_8)).toArray(byte[][]::new);
    }

    /** Appends the row's answer, or returns false having appended nothing. */
    boolean find(BytesVector texts, int row, BytesBuilder out) {
        if (failures == MOST_FAILURES) {
            return false;
        }
        found = VariantType.NULL;
        tokens.reset(texts.data(), texts.start(row), texts.length(row));
        try {
            search(0, texts.data());
        } catch (JsonException perhapsLenientJson) {
            failures++;
            return false;
        }
        switch (found) {
            case NULL -> out.appendNull();
            case STRING, LONG, BOOLEAN -> out.append(string.array(), 0, string.length());
            default -> {
                // Jackson spells these.
                failures++;
                return false;
            }
        }
        return true;
    }

    /** Reads the next value to its end, since Spark gives NULL for a document that is malformed anywhere. */
    private void search(int depth, byte[] text) {
        int before = tokens.position();
        VariantType type = tokens.next();
        if (depth == keys.length) {
            found = type;
            string.clear();
            if (type == VariantType.STRING) {
                string.append(tokens.text(), tokens.textStart(), tokens.textLength());
            } else {
                int start = JsonText.skipWhiteSpace(text, before, tokens.position());
                start += type == VariantType.LONG && tokens.isNegativeZero() ? 1 : 0;
                string.append(text, start, tokens.position() - start);
            }
        }
        if (depth == keys.length || type != VariantType.OBJECT) {
            tokens.skip(type);
            return;
        }
        byte[] key = keys[depth];
        for (boolean more = tokens.firstField(); more; more = tokens.nextField()) {
            tokens.readKey();
            if (found == VariantType.NULL && tokens.textEquals(key)) {
                search(depth + 1, text);
            } else {
                tokens.skip(tokens.next());
            }
        }
    }
}
