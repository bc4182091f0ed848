package dev.varve.internal.sql.function.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.NumberText;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonText;
import dev.varve.internal.variant.json.JsonTokenizer;
import dev.varve.variant.VariantType;
import java.util.Arrays;
import java.util.List;

/**
 * {@code get_json_object} for a path without wildcards in strict JSON, which is nearly all its work, on Varve's own
 * tokenizer. What it cannot answer it leaves to {@link JsonPath}.
 */
final class StrictFinder {
    /** A row that Jackson must read after all costs double, so after this many no more are tried. */
    private static final int MOST_FAILURES = 16;

    private final JsonTokenizer tokens = new JsonTokenizer(false);

    /** A key's bytes, or an Integer. */
    private final Object[] steps;

    private final ByteBuilder answer = new ByteBuilder();
    private int failures;
    private boolean isFound;

    StrictFinder(List<Object> path) {
        steps = path.stream()
                .map(step -> step instanceof String key ? key.getBytes(UTF_8) : step)
                .toArray();
    }

    /** Appends the row's answer, or returns false having appended nothing. */
    boolean find(BytesVector texts, int row, BytesBuilder out) {
        if (JsonStrings.startsOtherwise(texts, row, steps[0] instanceof Integer ? "[" : "{")) {
            out.appendNull();
            return true;
        }
        if (failures == MOST_FAILURES) {
            return false;
        }
        isFound = false;
        answer.clear();
        tokens.reset(texts.data(), texts.start(row), texts.length(row));
        try {
            search(0, texts.data());
        } catch (JsonException perhapsLenientJson) {
            failures++;
            return false;
        }
        if (isFound) {
            out.append(answer.array(), 0, answer.length());
        } else {
            out.appendNull();
        }
        return true;
    }

    /** Reads the next value to its end, since Spark gives NULL for a document that is malformed anywhere. */
    private void search(int depth, byte[] text) {
        int before = tokens.position();
        VariantType type = tokens.next();
        if (depth == steps.length) {
            tokens.skip(type);
            // A field that is null counts as missing, and an element does not.
            isFound = type != VariantType.NULL || steps[depth - 1] instanceof Integer;
            if (isFound) {
                spell(type, text, JsonText.skipWhiteSpace(text, before, tokens.position()));
            }
        } else if (type == VariantType.OBJECT && steps[depth] instanceof byte[] key) {
            for (boolean more = tokens.firstField(); more; more = tokens.nextField()) {
                tokens.readKey();
                searchIf(!isFound && tokens.textEquals(key), depth + 1, text);
            }
        } else if (type == VariantType.ARRAY && steps[depth] instanceof Integer wanted) {
            int index = 0;
            for (boolean more = tokens.firstElement(); more; more = tokens.nextElement()) {
                searchIf(index++ == wanted, depth + 1, text);
            }
        } else {
            tokens.skip(type);
        }
    }

    private void searchIf(boolean isOnPath, int depth, byte[] text) {
        if (isOnPath) {
            search(depth, text);
        } else {
            tokens.skip(tokens.next());
        }
    }

    /** The value just read, which began at {@code start}. */
    private void spell(VariantType type, byte[] text, int start) {
        int length = tokens.position() - start;
        if (type == VariantType.STRING) {
            answer.append(tokens.text(), tokens.textStart(), tokens.textLength());
        } else if (type == VariantType.BOOLEAN
                || type == VariantType.NULL
                || (type == VariantType.LONG && !tokens.isNegativeZero())) {
            answer.append(text, start, length);
        } else if (type == VariantType.DECIMAL && !tokens.isWideDecimal() && !tokens.isNegativeZero()) {
            answer.appendUtf8(NumberText.format(Decimals.toDouble(tokens.longValue(), tokens.scale()), false));
        } else {
            Object spelled = JsonStrings.read(
                    BytesVector.of(Arrays.copyOfRange(text, start, start + length)),
                    0,
                    (parser, row) -> JsonStrings.text(parser));
            if (spelled instanceof String json) {
                answer.appendUtf8(json);
            } else {
                isFound = false;
            }
        }
    }
}
