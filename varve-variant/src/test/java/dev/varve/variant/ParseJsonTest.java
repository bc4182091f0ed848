package dev.varve.variant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.varve.error.VarveException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParseJsonTest {
    private static final ObjectMapper LENIENT = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final ObjectMapper STRICT = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final String[] SCALARS = {
        "null",
        "true",
        "false",
        "0",
        "-1",
        "128",
        "40000",
        "3000000000",
        "9223372036854775807",
        "-9223372036854775809",
        "2.50",
        "-0.004",
        "1234567890.123456789",
        "1e3",
        "-2.5E-7",
        "\"\"",
        "\"plain text that runs past one word\"",
        "\"é日🦔\"",
        "\"a\\n\\\"b\\\\\\/\"",
        "\"\\u00e9\\ud83e\\udd94\\u0000\"",
        "\"}{][,:\""
    };

    @ParameterizedTest
    @CsvSource({
        "-0, LONG, 0",
        "-0.0, DECIMAL, 0",
        "-129, LONG, -129",
        "9223372036854775807, LONG, 9223372036854775807",
        "9223372036854775808, DECIMAL, 9223372036854775808",
        "-9223372036854775808, LONG, -9223372036854775808",
        "-9223372036854775809, DECIMAL, -9223372036854775809",
        "18446744073709551617, DECIMAL, 18446744073709551617",
        "4.250, DECIMAL, 4.25",
        "700.00, DECIMAL, 700",
        "-0.00075, DECIMAL, -0.00075",
        "-922337203685477580.8, DECIMAL, -922337203685477580.8",
        "0.00000000000000000000000000000000000007, DECIMAL, 0.00000000000000000000000000000000000007",
        "0.000000000000000000000000000000000000007, DOUBLE, 7.0E-39",
        "73737373737373737373737373737373737373, DECIMAL, 73737373737373737373737373737373737373",
        "500000000000000000000000000000000000000, DOUBLE, 5.0E38",
        "6e2, DOUBLE, 600.0",
        "2e23, DOUBLE, 2.0E23",
        "-0e0, DOUBLE, -0.0",
        "4.9e-324, DOUBLE, 4.9E-324"
    })
    void typesNumbersAsSparkDoes(String json, VariantType type, String printed) {
        Variant variant = Variant.parseJson(json);
        variant.validate();
        assertThat(variant.type()).isEqualTo(type);
        assertThat(variant.toJson()).isEqualTo(printed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " ",
                "{\"a\":1}{\"a\":2}",
                "{\"a\":1,\"\\u0061\":2}",
                "{\"a\":1e400}",
                "1e-400",
                "{\"a\":NaN}",
                "-Infinity",
                "\"\\ud83d\"",
                "{\"\\udd94\":1}",
                "[1,2,]",
                "{a:1}",
                "007",
                "+5",
                ".5",
                "5.",
                "nullish",
                "\"raw\nline\"",
                "\"\\u12\""
            })
    void refusesWhatIsNotOneExactDocument(String json) {
        assertThatThrownBy(() -> Variant.parseJson(json)).hasMessageStartingWith("[MALFORMED_RECORD_IN_PARSING");
    }

    @Test
    void escapesAsSparkDoes() {
        assertThat(Variant.parseJson("\"\\u0001\\u001f\\t\\/\\u007f\\ud83d\\ude00\"")
                        .toJson())
                .isEqualTo("\"\\u0001\\u001F\\t/\u007f😀\"");
    }

    @Test
    void theLastDuplicateWinsWhenAllowedAndTheOtherIsNotStored() {
        byte[] json = "{\"a\":{\"gone\":1},\"b\":[{\"c\":1,\"c\":3}],\"a\":2}".getBytes(UTF_8);
        Variant variant = new VariantBuilder()
                .allowDuplicateKeys(true)
                .appendJson(json, 0, json.length)
                .build();
        assertThat(variant.valueBytes())
                .isEqualTo(Variant.parseJson("{\"a\":2,\"b\":[{\"c\":3}]}").valueBytes());
    }

    @Test
    void nestsOneThousandDeepAndNoDeeper() {
        String deepest = "[".repeat(1000) + "]".repeat(1000);
        assertThat(Variant.parseJson(deepest).toJson()).isEqualTo(deepest);
        assertThatThrownBy(() -> Variant.parseJson("[" + deepest + "]")).hasMessageContaining("1,000 deep");
    }

    @Test
    void takesWideObjectsAndLargeArrays() {
        String object = IntStream.range(0, 100_000)
                .mapToObj(i -> "\"k" + i + "\":" + i)
                .collect(Collectors.joining(",", "{", "}"));
        Variant wide = Variant.parseJson(object);
        wide.validate();
        assertThat(wide.field("k77777").getLong()).isEqualTo(77_777);
        assertThat(wide.toJson()).hasSameSizeAs(object);

        String array = "[" + String.join(",", Collections.nCopies(20_000, '"' + "x".repeat(1000) + '"')) + "]";
        assertThat(Variant.parseJson(array).toJson().equals(array)).isTrue();
    }

    @Test
    void acceptsTheJsonTestSuite() throws IOException {
        Path folder = Path.of(System.getProperty("varve.shared"), "testdata/json-test-suite/test_parsing");
        assumeTrue(Files.isDirectory(folder), "The JSON test suite is absent");
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                byte[] json = Files.readAllBytes(file);
                VariantBuilder builder = new VariantBuilder().allowDuplicateKeys(true);
                assertSameValue(builder.appendJson(json, 0, json.length).build(), LENIENT.readTree(json));
            }
        }
    }

    @Test
    void agreesWithJacksonOnValidAndMutatedText() throws IOException {
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 20_000; round++) {
            byte[] json = randomJson(random, 3).getBytes(UTF_8);
            for (int mutations = random.nextInt(3); mutations > 0; mutations--) {
                json[random.nextInt(json.length)] = (byte)
                        (random.nextBoolean() ? random.nextInt(256) : "{}[],:\"\\0e.- ".charAt(random.nextInt(13)));
            }
            JsonNode expected = readWithJackson(json);
            if (expected == null) {
                refused++;
                assertThatThrownBy(() -> Variant.parseJson(json), new String(json, UTF_8).replace("%", ""))
                        .isInstanceOf(VarveException.class);
            } else {
                assertSameValue(Variant.parseJson(json), expected);
            }
        }
        assertThat(refused).isBetween(5_000, 15_000);
    }

    /** Null if Jackson refuses the text, or takes what cannot be kept: bad UTF-8, half a pair, an extreme number. */
    private static JsonNode readWithJackson(byte[] json) {
        try {
            JsonNode node = STRICT.readTree(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(json)).toString());
            return node.isMissingNode() || !canBeKept(node) ? null : node;
        } catch (IOException | NumberFormatException _) {
            return null;
        }
    }

    private static boolean canBeKept(JsonNode node) {
        if (node.isNumber()) {
            return Double.isFinite(node.doubleValue())
                    && (node.doubleValue() != 0 || node.decimalValue().signum() == 0);
        }
        return UTF_8.newEncoder().canEncode(node.toString())
                && node.valueStream().allMatch(ParseJsonTest::canBeKept);
    }

    private static void assertSameValue(Variant actual, JsonNode expected) throws IOException {
        actual.validate();
        assertSameContent(actual, expected);
        assertSameContent(actual, LENIENT.readTree(actual.toJson()));
    }

    private static void assertSameContent(Variant actual, JsonNode expected) {
        switch (actual.type()) {
            case OBJECT -> {
                assertThat(actual.size()).isEqualTo(expected.size());
                expected.forEachEntry((key, value) -> assertSameContent(actual.field(key), value));
            }
            case ARRAY -> {
                assertThat(actual.size()).isEqualTo(expected.size());
                IntStream.range(0, expected.size()).forEach(i -> assertSameContent(actual.element(i), expected.get(i)));
            }
            case STRING -> assertThat(actual.getString()).isEqualTo(expected.textValue());
            case DOUBLE -> assertThat(actual.getDouble() + 0.0).isEqualTo(expected.doubleValue());
            case DECIMAL -> assertThat(actual.getDecimal()).isEqualByComparingTo(expected.decimalValue());
            default -> assertThat(actual.toJson()).isEqualTo(expected.toString());
        }
    }

    static String randomJson(Random random, int depth) {
        int kind = random.nextInt(depth == 0 ? 1 : 3);
        if (kind == 0) {
            return SCALARS[random.nextInt(SCALARS.length)];
        }
        StringJoiner children =
                new StringJoiner(random.nextBoolean() ? "," : " ,\n", kind == 1 ? "[" : "{", kind == 1 ? "]" : "}");
        for (int i = random.nextInt(depth == 1 ? 20 : 4); i > 0; i--) {
            String key = "\"" + List.of("", "é", "shared prefix ").get(random.nextInt(3)) + i * 7 % 23 + "\":";
            children.add((kind == 1 ? "" : key) + randomJson(random, depth - 1));
        }
        return children.toString();
    }
}
