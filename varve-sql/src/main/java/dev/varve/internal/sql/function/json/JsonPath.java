package dev.varve.internal.sql.function.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path of {@code get_json_object}. A wildcard gives an array of its matches, except that the outermost one gives a
 * single match bare, and two in a row flatten what they find.
 *
 * @param steps a String for a key, an Integer for an index, or {@link #EVERY}; null if the path is malformed
 */
record JsonPath(@Nullable List<Object> steps) {
    private static final Pattern STEP = Pattern.compile("\\. *([^.\\[]+)|\\['([^']+)']|\\[(\\d{1,9})]|\\[\\*]");
    private static final Object EVERY = '*';

    /** How a match is written: a string without quotes, as JSON, or as JSON with arrays dissolved. */
    private enum Style {
        BARE,
        QUOTED,
        FLAT
    }

    static JsonPath parse(String text) {
        List<Object> steps = new ArrayList<>();
        int end = 1;
        for (Matcher step = STEP.matcher(text);
                end < text.length() && step.region(end, text.length()).lookingAt();
                end = step.end()) {
            String key = step.group(1) != null ? step.group(1) : step.group(2);
            steps.add(key != null ? key : step.group(3) != null ? Integer.valueOf(step.group(3)) : EVERY);
        }
        return new JsonPath(text.startsWith("$") && end == text.length() ? steps : null);
    }

    /** The steps, unless one is a wildcard. */
    List<Object> plainSteps() {
        return steps == null || steps.contains(EVERY) ? List.of() : steps;
    }

    @Nullable
    String find(JsonParser parser) throws IOException {
        List<String> out = new ArrayList<>(1);
        return steps != null && match(parser, steps, Style.BARE, out) ? String.join(",", out) : null;
    }

    /** Reads the parser's current value to its end, and returns whether anything in it matched. */
    private static boolean match(JsonParser parser, List<Object> path, Style style, List<String> out)
            throws IOException {
        JsonToken token = parser.currentToken();
        if (path.isEmpty()) {
            if (style == Style.FLAT && token == JsonToken.START_ARRAY) {
                return matchEach(parser, path, style, out) > 0;
            }
            out.add(
                    style == Style.BARE && token != JsonToken.VALUE_NULL
                            ? requireNonNull(JsonStrings.text(parser))
                            : JsonStrings.json(parser, false));
            return true;
        }
        Object step = path.getFirst();
        List<Object> rest = path.subList(1, path.size());
        boolean everyNext = !rest.isEmpty() && EVERY.equals(rest.getFirst());
        boolean found = false;
        if (token != (step instanceof String ? JsonToken.START_OBJECT : JsonToken.START_ARRAY)) {
            parser.skipChildren();
        } else if (EVERY.equals(step)) {
            List<String> inner = new ArrayList<>();
            int count = everyNext
                    ? matchEach(parser, rest.subList(1, rest.size()), Style.FLAT, inner)
                    : matchEach(parser, rest, style == Style.FLAT ? style : Style.QUOTED, inner);
            boolean alwaysArray = everyNext || style == Style.QUOTED;
            found = count > 0;
            if (found || alwaysArray) {
                out.add(alwaysArray || count > 1 ? "[" + String.join(",", inner) + "]" : String.join(",", inner));
            }
        } else {
            for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
                boolean wanted = step.equals(step instanceof String ? parser.currentName() : index);
                if (step instanceof String && parser.nextToken() == JsonToken.VALUE_NULL) {
                    continue;
                }
                if (wanted && !found) {
                    found = match(parser, rest, step instanceof Integer && everyNext ? Style.QUOTED : style, out);
                } else {
                    parser.skipChildren();
                }
            }
        }
        return found;
    }

    private static int matchEach(JsonParser parser, List<Object> path, Style style, List<String> out)
            throws IOException {
        int count = 0;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            count += match(parser, path, style, out) ? 1 : 0;
        }
        return count;
    }
}
