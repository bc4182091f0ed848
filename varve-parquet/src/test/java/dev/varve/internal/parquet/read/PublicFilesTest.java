package dev.varve.internal.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The Parquet project's files of every encoding, codec and layout, with DuckDB as the oracle. */
class PublicFilesTest {
    /** Files that DuckDB cannot read, or reads in a way of its own; each has a test below. */
    private static final Set<String> WITHOUT_ORACLE = Set.of(
            "hadoop_lz4_compressed",
            "hadoop_lz4_compressed_larger",
            "non_hadoop_lz4_compressed",
            "byte_stream_split_extended.gzip",
            "int96_from_spark",
            "map_no_value");

    @ParameterizedTest
    @MethodSource("names")
    void readsWhatDuckDbReads(String name) throws SQLException {
        List<Object> expected = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SELECT * FROM read_parquet('" + file(name) + "')")) {
            while (rows.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    boolean wallClock = rows.getMetaData().getColumnType(column) == java.sql.Types.TIMESTAMP;
                    row.add(wallClock ? rows.getObject(column, LocalDateTime.class) : rows.getObject(column));
                }
                expected.add(normalize(row));
            }
        }
        assertThat(normalize(Scans.rows(file(name)))).isEqualTo(expected);
    }

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(Scans.testdata("data"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".parquet"))
                    .map(name -> name.replace(".parquet", ""))
                    .filter(name -> !WITHOUT_ORACLE.contains(name))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "hadoop_lz4_compressed,lz4_raw_compressed",
        "non_hadoop_lz4_compressed,lz4_raw_compressed",
        "hadoop_lz4_compressed_larger,lz4_raw_compressed_larger"
    })
    void everyLz4FramingHoldsTheSameRows(String framed, String raw) throws SQLException {
        assertThat(normalize(Scans.rows(file(framed)))).isEqualTo(normalize(Scans.rows(file(raw))));
    }

    @Test
    void readsSparksInt96BeyondTheRangeOfNanoseconds() {
        assertThat(Scans.rows(file("int96_from_spark")).stream().map(row -> row.get(0)))
                .containsExactly(
                        1704141296123456L,
                        1704070800000000L,
                        253402225200000000L,
                        1735599600000000L,
                        null,
                        9089380393200000000L);
    }

    @Test
    void splitByteStreamsEqualTheirPlainTwins() throws SQLException {
        List<List<Object>> rows = Scans.rows(file("byte_stream_split_extended.gzip"));
        assertThat(rows).hasSize(200);
        for (List<Object> row : rows) {
            for (int column = 0; column < row.size(); column += 2) {
                assertThat(normalize(row.get(column + 1))).isEqualTo(normalize(row.get(column)));
            }
        }
    }

    @Test
    void readsTheVariantsThatDuckDbShreds(@TempDir Path folder) throws SQLException, IOException {
        List<String> expected = new ArrayList<>();
        for (List<Object> row : Documents.rows(2, 6000)) {
            if (row.get(1) instanceof Variant document
                    && document.type() == VariantType.OBJECT
                    && document.size() > 0) {
                // DuckDB keeps JSON's fractions as doubles, so only the paths without any are compared.
                expected.add("{\"box\":" + Objects.toString(document.field("box"), "0") + ",\"lines\":"
                        + Objects.toString(document.field("lines"), "0") + "}");
            }
        }
        Path input = Files.write(folder.resolve("input.jsonl"), expected);
        Path output = folder.resolve("output.parquet");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(
                    "COPY (SELECT json::VARIANT AS v FROM read_ndjson_objects('" + input + "')) TO '" + output + "'");
        }
        assertThat(new String(Files.readAllBytes(output), UTF_8)).contains("typed_value");
        List<String> actual = new ArrayList<>();
        for (Batch batch : Scans.batches(Scans.open(output))) {
            actual.addAll(Scans.texts(batch.column(0).asVariants().toJson(ZoneOffset.UTC), Primitive.STRING));
        }
        assertThat(actual).isEqualTo(expected);
    }

    @Test
    void readsAMapWithoutValuesAsItsKeys() {
        List<List<Object>> rows = Scans.rows(file("map_no_value"));
        assertThat(rows).hasSize(3).allSatisfy(row -> assertThat(row.get(1)).isEqualTo(row.get(2)));
        assertThat(rows.get(0).get(1)).isEqualTo(List.of(1L, 2L, 3L));
    }

    private static Path file(String name) {
        return Scans.testdata("data").resolve(name + ".parquet");
    }

    private static Object normalize(Object value) throws SQLException {
        return switch (value) {
            case null -> null;
            case Collection<?> items -> {
                List<Object> list = new ArrayList<>();
                for (Object item : items) {
                    list.add(normalize(item));
                }
                yield list;
            }
            case Array array -> normalize(Arrays.asList((Object[]) array.getArray()));
            case Struct struct -> normalize(Arrays.asList(struct.getAttributes()));
            case Map<?, ?> map ->
                normalize(map.entrySet().stream()
                        .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                        .toList());
            case Blob blob -> normalize(blob.getBytes(1, (int) blob.length()));
            case LocalDateTime time -> normalize(Datetimes.micros(time));
            case OffsetDateTime time -> normalize(Datetimes.micros(time.toInstant()));
            case Timestamp time -> normalize(time.toLocalDateTime());
            case Float number -> normalize(number.doubleValue());
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            default -> value.toString();
        };
    }
}
