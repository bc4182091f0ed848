package dev.varve.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.sql.Cursor;
import dev.varve.sql.Warehouse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.zip.GZIPInputStream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet files pass between Varve, Spark and DuckDB. The truth is Jackson's reading of the JSON that they came from. */
@Tag("slow")
class ParquetExchangeTest {
    private static final ObjectMapper JACKSON = new ObjectMapper();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"github-events", "spark-event-logs", "whosonfirst-ireland", "otel-demo"})
    void realDocumentsSurviveInBothDirections(String set) throws Exception {
        Path input = Path.of(System.getProperty("varve.shared"), "data", set + ".jsonl.gz")
                .toAbsolutePath()
                .normalize();
        assumeTrue(Files.exists(input), input + " is absent");
        List<Long> truth;
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(input)), UTF_8))) {
            truth = lines.lines().map(ParquetExchangeTest::hash).sorted().toList();
        }
        Path ours = folder.resolve("varve.parquet");
        Warehouse.open(folder)
                .execute("COPY (SELECT data FROM read_json('" + input + "')) TO '" + ours + "' (FORMAT parquet)");

        SparkSession spark = LocalSpark.SESSION;
        List<Long> read = new ArrayList<>();
        spark.sql("SELECT to_json(data) FROM parquet.`" + ours + "`")
                .toLocalIterator()
                .forEachRemaining(row -> read.add(hash(row.getString(0))));
        assertSame("Spark reading Varve's file", read, truth);
        Path sparks = folder.resolve("spark");
        spark.read()
                .text(input.toString())
                .selectExpr("parse_json(value) AS data")
                .write()
                .parquet(sparks.toString());
        assertSame("Varve reading Spark's file", readInVarve(sparks), truth);

        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement duck = connection.createStatement()) {
            duck.execute("SET autoinstall_known_extensions = false");
            duck.execute("SET temp_directory = '" + folder.resolve("spill") + "'");
            read.clear();
            try (ResultSet rows = duck.executeQuery("SELECT data::JSON::VARCHAR FROM '" + ours + "'")) {
                while (rows.next()) {
                    read.add(hash(rows.getString(1)));
                }
            }
            assertSame("DuckDB reading Varve's file", read, truth);
            Path ducks = folder.resolve("duck.parquet");
            duck.execute(
                    "COPY (SELECT json::VARIANT AS data FROM read_ndjson_objects('" + input + "')) TO '" + ducks + "'");
            assertSame("Varve reading DuckDB's file", readInVarve(ducks), truth);
        }
    }

    private static void assertSame(String what, List<Long> hashes, List<Long> truth) {
        assertThat(hashes.size()).as(what).isEqualTo(truth.size());
        List<Long> sorted = hashes.stream().sorted().toList();
        assertThat(sorted.equals(truth))
                .as(() -> what + ": rows that differ: "
                        + sorted.stream()
                                .filter(hash -> Collections.binarySearch(truth, hash) < 0)
                                .count())
                .isTrue();
    }

    private List<Long> readInVarve(Path file) {
        List<Long> hashes = new ArrayList<>();
        try (Cursor rows = Warehouse.open(folder).query("SELECT data FROM parquet.`" + file + "`")) {
            while (rows.next()) {
                hashes.add(hash(rows.getText(0)));
            }
        }
        return hashes;
    }

    private static long hash(String json) {
        try {
            return hash(JACKSON.readTree(json));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Blind to the order of keys. A fraction counts as the nearest double, which is all that DuckDB keeps of it. */
    private static long hash(JsonNode node) {
        long hash = node.getNodeType().name().hashCode();
        if (node.isObject()) {
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                hash += mix(field.getKey().hashCode() + 31 * hash(field.getValue()));
            }
        } else if (node.isArray()) {
            for (JsonNode element : node) {
                hash = mix(hash + hash(element));
            }
        } else if (node.isNumber()) {
            boolean whole = node.canConvertToExactIntegral() && node.canConvertToLong();
            hash += whole ? node.asLong() : Double.doubleToLongBits(node.asDouble());
        } else {
            hash += node.asText().hashCode();
        }
        return mix(hash);
    }

    private static long mix(long seed) {
        return new SplittableRandom(seed).nextLong();
    }

    @ParameterizedTest
    @CsvSource({"INT96, UTC", "TIMESTAMP_MICROS, America/Los_Angeles", "TIMESTAMP_MILLIS, Asia/Kolkata"})
    void datesInSparksLegacyCalendarAreRebased(String storedAs, String zone) {
        SparkSession spark = LocalSpark.SESSION.newSession();
        spark.conf().set("spark.sql.session.timeZone", zone);
        spark.conf().set("spark.sql.parquet.outputTimestampType", storedAs);
        spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
        spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
        List<String> times = List.of(
                "0001-01-01 00:00:00",
                "1000-03-01 01:02:03.456",
                "1582-10-04 23:59:59",
                "1850-06-01 12:00:00",
                "2030-01-01 00:00:00");
        Path file = folder.resolve("legacy");
        spark.sql("SELECT s::DATE AS d, s::TIMESTAMP AS t FROM VALUES ('" + String.join("'), ('", times) + "') AS v(s)")
                .write()
                .parquet(file.toString());
        Warehouse varve = Warehouse.open(folder);
        varve.execute("SET TIME ZONE '" + zone + "'");
        for (String time : times) {
            String query = "SELECT * FROM parquet.`" + file + "` WHERE d = DATE'" + time.substring(0, 10)
                    + "' AND t = TIMESTAMP'" + time + "'";
            assertThat(varve.execute(query)).as(query).isOne();
        }
    }
}
