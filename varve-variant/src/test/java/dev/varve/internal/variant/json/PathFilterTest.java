package dev.varve.internal.variant.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.error.VarveException;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PathFilterTest {
    private static final List<String> KEYS = List.of("a", "b", "c", "d", "é", "");
    private static final List<String> SCALARS = List.of("1", "2.50", "\"x\\n\"", "null", "true", "1e3");

    private final Random random = new Random(4);

    @Test
    void leavesOutWhatNoPathLeadsTo() {
        List<VariantPath> paths =
                Stream.of("$.a.b", "$.c[1].d", "$.e.f").map(VariantPath::parse).toList();
        byte[] text = """
                {"z": [{}], "a": {"b": {"x": 1}, "y": 2}, "c": [1, {"d": 2, "y": 3}], "e": [4]}""".getBytes(UTF_8);
        assertThat(new JsonParser(false, false, paths)
                        .parse(text, 0, text.length)
                        .build()
                        .toJson())
                .isEqualTo("{\"a\":{\"b\":{\"x\":1}},\"c\":[1,{\"d\":2,\"y\":3}],\"e\":null}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void givesTheValuesAndErrorsOfAWholeParse(boolean allowDuplicateKeys) {
        JsonParser whole = new JsonParser(false, allowDuplicateKeys);
        for (int round = 0; round < 300; round++) {
            List<VariantPath> paths =
                    Stream.generate(this::path).limit(random.nextInt(4)).toList();
            JsonParser filtered = new JsonParser(false, allowDuplicateKeys, paths);
            for (int i = 0; i < 100; i++) {
                StringBuilder text = new StringBuilder(value(4));
                if (i % 5 == 0) {
                    text.setCharAt(random.nextInt(text.length()), "{}[]\",:x".charAt(random.nextInt(8)));
                }
                assertThat(outcome(filtered, text, paths))
                        .as("%s in %s", paths, text)
                        .isEqualTo(outcome(whole, text, paths));
            }
        }
    }

    private static String outcome(JsonParser parser, CharSequence text, List<VariantPath> paths) {
        byte[] utf8 = text.toString().getBytes(UTF_8);
        try {
            Variant variant = parser.parse(utf8, 0, utf8.length).build();
            return paths.stream().map(path -> String.valueOf(variant.get(path))).collect(joining(" "));
        } catch (VarveException e) {
            return e.getMessage();
        }
    }

    private VariantPath path() {
        VariantPath path = VariantPath.ROOT;
        for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
            path = random.nextInt(6) == 0 ? path.index(random.nextInt(2)) : path.key(pick(KEYS));
        }
        return path;
    }

    private String value(int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(6);
        int size = random.nextInt(4);
        return switch (kind) {
            case 0, 1 -> pick(SCALARS);
            case 2 -> Stream.generate(() -> value(depth - 1)).limit(size).collect(joining(",", "[", "]"));
            default ->
                Stream.generate(() -> '"' + pick(KEYS) + "\":" + value(depth - 1))
                        .limit(size)
                        .collect(joining(",", "{", "}"));
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
