package dev.varve.sql;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescribeVariantTest extends WarehouseFixture {
    @Test
    void summarizesEachPath() {
        add(
                "{\"n\":1,\"a\":[{\"x\":true},{}]}",
                "{\"n\":2.5,\"s\":\"b\"}",
                "{\"n\":\"x\",\"s\":\"a\"}",
                "{\"n\":3,\"s\":null}");
        assertThat(rows("SELECT * EXCEPT (shredded) FROM describe_variant('t.data')"))
                .containsExactly(
                        "data|OBJECT|4|100.0|0|null|null|null",
                        "data:a|ARRAY|1|25.0|0|null|null|null",
                        "data:a[*]|OBJECT|2|100.0|0|null|null|null",
                        "data:a[*].x|BOOLEAN|1|50.0|0|true|true|true",
                        "data:n|BIGINT 50.0%, DECIMAL 25.0%, STRING 25.0%|4|100.0|0|1|3|1",
                        "data:s|STRING|3|75.0|1|a|b|\"b\"");
        assertThat(rows("DESCRIBE VARIANT default.t"))
                .isEqualTo(rows("DESC VARIANT default.t.data"))
                .isEqualTo(rows("DESC VARIANT spark_catalog.default.t"))
                .hasSize(6);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 100_000})
    void foldsMapsAndKeepsTheirCommonKeys(int count) {
        add(IntStream.range(0, count).mapToObj(i -> "{\"m\":{\"kind\":1,\"u" + i + "\":{\"n\":" + i + "}}}"));
        assertThat(rows("SELECT path, count, shredded FROM describe_variant('t') WHERE path LIKE 'data:m.%'"))
                .containsExactly(
                        "data:m.kind|" + count + "|yes", "data:m.*|" + count + "|no", "data:m.*.n|" + count + "|no");
    }

    @Test
    void showsDrift() {
        add("{\"id\":1,\"old\":1,\"same\":1}");
        add("{\"id\":\"2\",\"new\":1,\"same\":1}");
        assertThat(rows("SELECT path, change FROM describe_variant('t', since => 1)"))
                .containsExactly("data:id|types changed", "data:new|new", "data:old|stopped");
        warehouse.execute("CREATE OR REPLACE TABLE t AS SELECT parse_json('{\"id\":1,\"same\":1}') AS data");
        assertThat(rows("DESCRIBE VARIANT t SINCE VERSION 1")).containsExactly("data:old|vanished|BIGINT|null|1|0");
    }

    @Test
    void theViewQuotesAnyKey() {
        add(
                "{\"\":1,\"a.b\":2,\"a\":{\"b\":3},\"ID\":4,\"id\":5,\"it's\\\\\\n`\\\"\":6,\"select\":7,\"1\":8.25,\"名\":9}");
        warehouse.execute(String.join("\n", rows("DESCRIBE VARIANT t AS VIEW")));
        assertThat(rows("SELECT * FROM t_typed")).containsExactly("1|8.25|4|3|2|5|6|7|9");
    }

    @ParameterizedTest
    @Tag("slow")
    @ValueSource(strings = {"github-events", "spark-event-logs", "whosonfirst-ireland", "otel-demo"})
    void agreesWithJacksonOnRealData(String name) throws IOException {
        Path file = shared("data/" + name + ".jsonl.gz");
        Map<String, Long> expected = new TreeMap<>();
        try (MappingIterator<JsonNode> documents = new ObjectMapper()
                .readerFor(JsonNode.class)
                .readValues(new GZIPInputStream(Files.newInputStream(file)))) {
            documents.forEachRemaining(document -> count(document, "data", expected));
        }
        long rows =
                warehouse.execute("COPY INTO t FROM '" + file + "' FILEFORMAT = JSON COPY_OPTIONS ('create' = 'true')");
        assertThat(new TreeSet<>(rows("SELECT path, count FROM describe_variant('t')")))
                .isEqualTo(expected.entrySet().stream()
                        .map(path -> path.getKey() + "|" + path.getValue())
                        .collect(Collectors.toSet()));
        warehouse.execute(String.join("\n", rows("DESCRIBE VARIANT t AS VIEW")));
        assertThat(warehouse.execute("SELECT * FROM t_typed")).isEqualTo(rows);
    }

    private static void count(JsonNode node, String path, Map<String, Long> counts) {
        counts.merge(path, 1L, Long::sum);
        if (node.isArray()) {
            node.forEach(element -> count(element, path + "[*]", counts));
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            String key = field.getKey();
            String step = key.matches("[A-Za-z_]\\w*")
                    ? (path.equals("data") ? ":" : ".") + key
                    : ":['" + key.replace("'", "\\'") + "']";
            count(field.getValue(), path + step, counts);
        }
    }

    @Test
    void shreddingChangesNoSummary() {
        Random random = new Random(7);
        add(IntStream.range(0, 10_000).mapToObj(i -> document(random, 3)));
        warehouse.execute("CREATE TABLE plain TBLPROPERTIES ('varve.shredding.enabled' = 'false') AS SELECT * FROM t");
        assertThat(rows("SELECT * EXCEPT (shredded, example) FROM describe_variant('t')"))
                .hasSizeGreaterThan(50)
                .isEqualTo(rows("SELECT * EXCEPT (shredded, example) FROM describe_variant('plain')"));
    }

    private static String document(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 9)) {
            case 0 -> "null";
            case 1, 2 -> Integer.toString(random.nextInt(50));
            case 3 -> "\"s" + random.nextInt() + "\"";
            case 4 -> random.nextBoolean() ? "[]" : "[" + document(random, depth - 1) + ",1.5]";
            default ->
                "{\"a\":" + document(random, depth - 1) + ",\"b" + (random.nextInt(200) == 0 ? "rare" : "") + "\":["
                        + document(random, depth - 1) + "]}";
        };
    }
}
