package dev.varve.internal.parquet.write;

import static dev.varve.internal.parquet.write.WrittenFiles.VARIANTS;
import static dev.varve.internal.parquet.write.WrittenFiles.assertHolds;
import static dev.varve.internal.parquet.write.WrittenFiles.query;
import static dev.varve.internal.parquet.write.WrittenFiles.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShreddingTest {
    private static final String[] SCALARS = {
        "null", "true", "1", "-70000", "2.5", "0.004", "12345678901234567890123", "\"\"", "\"text\"", "\"é\\n\""
    };

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("data.parquet");
    }

    private FileSummary write(List<String> documents, Map<String, String> properties) throws IOException {
        return WrittenFiles.write(
                file(),
                VARIANTS,
                WriteOptions.fromProperties(properties),
                new Batch(documents.size(), text(documents)));
    }

    private List<String> typedColumns() throws SQLException {
        return query(file(), """
                SELECT DISTINCT replace(path_in_schema, ', typed_value', '') || ' ' || type FROM parquet_metadata(FILE)
                WHERE path_in_schema LIKE '%typed_value' ORDER BY 1""");
    }

    private static List<String> rows(int count, IntFunction<String> document) {
        return IntStream.range(0, count).mapToObj(document).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"o\":{\"a\":1}} {\"o\":{}} {\"o\":{\"a\":null}} {\"o\":null} {} null",
                "{\"id\":1,\"ID\":2} {\"\":1,\"x\":2} {\"a.b\":1,\"a\":{\"b\":2}}",
                "{\"b\":true} {\"b\":1} {\"b\":true}",
                "{\"p\":12345678901234567890123} {\"p\":-9223372036854775809}",
                "{\"p\":0.00} {\"p\":0.004} {\"p\":7}",
                "[] [[]] [[1],[],[2,null]] [null] 5"
            })
    void keepsWhatOtherEnginesHaveLost(String documents) throws Exception {
        write(List.of(documents.split(" ")), Map.of());
        assertHolds(file(), List.of(documents.split(" ")));
    }

    /** Each path has a usual kind of value, set by its seed, from which some rows stray. */
    private static String randomDocument(Random random, long pathSeed, int depth) {
        SplittableRandom usual = new SplittableRandom(random.nextInt(12) == 0 ? random.nextLong() : pathSeed);
        int kind = depth == 0 ? 0 : depth == 4 ? 2 : usual.nextInt(3);
        if (kind == 0) {
            int scalar = usual.nextInt(SCALARS.length + 2) - 2;
            return scalar >= 0
                    ? SCALARS[scalar]
                    : scalar == -1 ? "" + random.nextLong() : "\"prefix " + random.nextInt() + '"';
        }
        StringJoiner children = kind == 1 ? new StringJoiner(",", "[", "]") : new StringJoiner(",", "{", "}");
        for (int i = 0, first = random.nextInt(4); i < 4; i++) {
            int key = (first + i) % 4;
            if (random.nextInt(kind == 1 ? 2 : key * key + 1) == 0) {
                children.add((kind == 1 ? "" : "\"k" + key + "\":")
                        + randomDocument(random, pathSeed * 31 + (kind == 1 ? 9 : key), depth - 1));
            }
        }
        return children.toString();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void layoutNeverChangesADocument(int seed) throws Exception {
        Random random = new Random(seed);
        List<String> documents =
                rows(seed == 1 ? 70_000 : 5_000, row -> row % 97 == 5 ? null : randomDocument(random, seed, 4));
        WriteOptions options = WriteOptions.fromProperties(
                Map.of("varve.shredding.maxColumns", seed % 3 == 0 ? "" + (seed - 3) : "100"));
        WrittenFiles.write(file(), VARIANTS, options, new Batch(documents.size(), text(documents)));
        assertHolds(file(), documents);
        WrittenFiles.write(
                file(),
                VARIANTS,
                options,
                new Batch(documents.size(), text(documents).binary()));
        assertHolds(file(), documents);
    }

    @Test
    void typesThatJsonLacksKeepTheirTypeAndValue() throws Exception {
        VariantVectorBuilder rows = new VariantVectorBuilder(1);
        Variant row = new VariantBuilder()
                .beginObject()
                .key("b")
                .appendBinary("hi".getBytes(UTF_8))
                .key("d")
                .appendDate(LocalDate.of(2030, 1, 2))
                .key("f")
                .appendFloat(1.5f)
                .key("n")
                .appendTimestampNtz(LocalDateTime.of(2030, 1, 2, 3, 4, 5))
                .key("t")
                .appendTime(LocalTime.NOON)
                .key("x")
                .appendDouble(2.5)
                .endObject()
                .build();
        Values.append(rows, row, Primitive.VARIANT);
        WrittenFiles.write(file(), VARIANTS, WriteOptions.DEFAULT, new Batch(1, rows.build()));
        assertThat(typedColumns()).hasSize(5);
        assertThat(query(file(), "SELECT variant_typeof(data.d) FROM FILE")).containsExactly("DATE");
        assertThat(query(file(), "SELECT data::JSON FROM FILE"))
                .containsExactly(
                        "{\"b\":\"hi\",\"d\":\"2030-01-02\",\"f\":1.5,\"n\":\"2030-01-02 03:04:05\",\"t\":\"12:00:00\",\"x\":2.5}");
    }

    @Test
    void aMapStaysBinary() throws Exception {
        List<String> documents = rows(100_000, row -> "{\"id\":" + row + ",\"m\":{\"u" + row + "\":" + row + "}}");
        write(documents, Map.of());
        assertThat(typedColumns()).containsExactly("data, id INT64");
        assertHolds(file(), documents);
    }

    @Test
    void aHugeObjectAndDeepNestingGetBoundedColumns() throws Exception {
        String wide = IntStream.range(0, 100_000)
                .mapToObj(i -> "\"k" + i + "\":" + i)
                .collect(Collectors.joining(",", "{", "}"));
        write(List.of(wide, wide), Map.of());
        assertThat(typedColumns()).hasSizeLessThanOrEqualTo(400);

        // DuckDB takes time quadratic in an object's keys.
        String narrower = wide.substring(0, wide.indexOf(",\"k3000\"")) + "}";
        write(List.of(narrower, narrower), Map.of());
        assertHolds(file(), List.of(narrower, narrower));

        List<String> deep = List.of("{\"a\":".repeat(100) + "1" + "}".repeat(100));
        write(deep, Map.of());
        assertThat(query(file(), "SELECT path_in_schema FROM parquet_metadata(FILE)"))
                .hasSize(18);
        assertHolds(file(), deep);
    }

    @Test
    void anObjectWinsAMixedPathEvenAsAMinority() throws Exception {
        write(rows(100, row -> row % 3 == 0 ? "{\"s\":{\"uri\":\"u\"}}" : "{\"s\":\"text\"}"), Map.of());
        assertThat(typedColumns()).containsExactly("data, s, uri BYTE_ARRAY");
    }

    @Test
    void usersSteerByProperty() throws Exception {
        List<String> documents = rows(10, row -> "{\"a\":1,\"b\":{\"c\":2},\"l\":[{\"p\":1.5,\"q\":\"x\"}]}");
        write(
                documents,
                Map.of(
                        "varve.shredding.pin",
                        "$.l[*].p DECIMAL(5, 2), $['new key'] string",
                        "varve.shredding.exclude",
                        "$.b; $.l[*].q"));
        assertThat(typedColumns())
                .containsExactly("data, a INT64", "data, l, list, element, p INT32", "data, new key BYTE_ARRAY");
        assertHolds(file(), documents);
        write(documents, Map.of("varve.shredding.enabled", "false"));
        assertThat(typedColumns()).isEmpty();
        assertHolds(file(), documents);
    }

    @ParameterizedTest
    @CsvSource({"enabled, yes", "maxColumns, -1", "pin, $.a", "pin, $.a MAP", "pin, a INT", "exclude, $.", "typo, 1"})
    void refusesBadProperties(String name, String value) {
        assertThatThrownBy(() -> WriteOptions.fromProperties(Map.of("varve.shredding." + name, value)))
                .hasMessageStartingWith("[INVALID_TABLE_PROPERTY]");
    }

    @Test
    void boundsSayWhetherTheyCoverEveryValue() throws IOException {
        FileSummary summary =
                write(List.of("{\"n\":1,\"s\":\"b\"}", "{\"n\":2,\"s\":\"a\"}", "{\"n\":\"900\"}"), Map.of());
        List<String> column = List.of("data");
        assertThat(summary.statistics())
                .containsExactly(
                        new ColumnStatistics(column, null, Primitive.VARIANT, 0, null, null, true),
                        new ColumnStatistics(column, VariantPath.parse("$.n"), Primitive.BIGINT, 1, 1L, 2L, false),
                        new ColumnStatistics(column, VariantPath.parse("$.s"), Primitive.STRING, 1, "a", "b", true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\":1,\"a\":2}", "{\"z\":1,\"a\":1,\"z\":2}", "{\"a\":1} 2", "{\"a\":NaN}", "{\"a\":1"})
    void textIsCheckedAsStrictlyAsByParsing(String bad) {
        List<String> documents = rows(1000, row -> row == 999 ? bad : "{\"a\":1}");
        assertThatThrownBy(() -> write(documents, Map.of())).hasMessageStartingWith("[MALFORMED_RECORD_IN_PARSING");
    }

    private RollingWriter rollingWriter(WriteOptions options) {
        AtomicInteger files = new AtomicInteger();
        return new RollingWriter(
                VARIANTS, options, Storage.LOCAL, () -> folder + "/" + files.getAndIncrement() + ".parquet");
    }

    @Test
    void aNewCommonFieldStartsANewFile() {
        try (RollingWriter writer = rollingWriter(WriteOptions.DEFAULT)) {
            for (int batch = 0; batch < 24; batch++) {
                writer.accept(new Batch(
                        4096, text(Collections.nCopies(4096, batch < 12 ? "{\"a\":1}" : "{\"a\":1,\"late\":2}"))));
            }
            writer.finish();
            assertThat(writer.files())
                    .extracting(file -> file.summary().statistics().size())
                    .containsExactly(2, 3);
        }
    }

    @Test
    void closingDeletesAnUnfinishedFile() {
        try (RollingWriter writer = rollingWriter(WriteOptions.DEFAULT)) {
            writer.accept(new Batch(1, text(List.of("1"))));
            assertThat(folder).isNotEmptyDirectory();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"github-events", "otel-demo", "spark-event-logs", "whosonfirst-ireland"})
    @Tag("slow")
    void duckDbReadsTheRealSets(String name) throws Exception {
        Path source = Path.of(System.getProperty("varve.shared"), "data", name + ".jsonl.gz");
        assumeTrue(Files.exists(source), "The data set is absent");
        try (InputStream in = new GZIPInputStream(Files.newInputStream(source))) {
            List<String> documents =
                    new String(in.readAllBytes(), UTF_8).lines().toList();
            write(documents, Map.of());
            assertHolds(file(), documents);
        }
    }
}
