package dev.varve.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.sql.Cursor;
import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Varve and delta-spark on the same tables. */
@Tag("slow")
class DeltaSparkTest {
    private static final Path SHARED =
            Path.of(System.getProperty("varve.shared")).toAbsolutePath().normalize();

    /** Its log names data files that were never published with it. */
    private static final String WITHOUT_DATA = "spark-variant-stable-feature-checkpoint";

    @TempDir
    static Path folder;

    private static SparkSession spark;
    private static Warehouse varve;

    @BeforeAll
    static void start() {
        varve = Warehouse.open(folder.resolve("varve"));
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.warehouse.dir", folder.resolve("spark").toString())
                .config("spark.sql.session.timeZone", "UTC")
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.databricks.delta.snapshotPartitions", 1)
                .config(
                        "spark.sql.extensions",
                        "io.delta.sql.DeltaSparkSessionExtension,dev.varve.spark.VarveExtensions")
                .config("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog")
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static String table(Path path) {
        return "delta.`" + path + "`";
    }

    /** Runs a query of one STRING column in both engines, and returns the number of rows. */
    private static int agree(String query) {
        List<String> ours = new ArrayList<>();
        try (Cursor rows = varve.query(query)) {
            while (rows.next()) {
                ours.add(rows.getText(0));
            }
        }
        List<String> theirs = spark.sql(query).collectAsList().stream()
                .map(row -> row.getString(0))
                .sorted()
                .toList();
        Collections.sort(ours);
        assertThat(ours).as(query).isEqualTo(theirs);
        return ours.size();
    }

    private static int agreeOnRows(String relation) {
        return agree("SELECT cast(struct(*) AS STRING) FROM " + relation);
    }

    @TestFactory
    Stream<DynamicTest> readsOtherEnginesTablesAsDeltaSparkDoes() throws IOException {
        Path tables = SHARED.resolve("testdata/delta");
        assumeTrue(Files.isDirectory(tables), tables + " is absent");
        try (Stream<Path> paths = Files.list(tables)) {
            return paths.filter(Files::isDirectory).sorted().toList().stream()
                    .map(path -> DynamicTest.dynamicTest(path.getFileName().toString(), () -> {
                        if (path.endsWith(WITHOUT_DATA)) {
                            assertThatThrownBy(() -> varve.execute("SELECT * FROM " + table(path)))
                                    .hasMessageContaining("part-");
                            assertThatThrownBy(() -> spark.sql("SELECT * FROM " + table(path))
                                            .collectAsList())
                                    .hasMessageContaining("part-");
                        } else {
                            assertThat(agreeOnRows(table(path))).isPositive();
                        }
                    }));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"github-events", "spark-event-logs", "whosonfirst-ireland", "otel-demo"})
    void deltaSparkReadsWhatVarveLoaded(String set) {
        Path input = SHARED.resolve("data/" + set + ".jsonl.gz");
        assumeTrue(Files.exists(input), input + " is absent");
        String table = table(folder.resolve(set));
        long rows = varve.execute("CREATE TABLE " + table + " AS SELECT data FROM read_json('" + input + "')");
        assertThat(agree("SELECT md5(to_json(data)) FROM " + table))
                .isEqualTo(rows)
                .isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 | 'team' = 'plain'
            1 | 'delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name', 'delta.enableVariantShredding' = 'true'
            """)
    void takeTurnsWritingOneTable(int sparksTurn, String properties) {
        Path path = folder.resolve("turns" + sparksTurn);
        String table = table(path);
        String rows =
                "SELECT id, cast(id % 2 AS STRING) AS p, if(id % 5 = 0, NULL, named_struct('a', id, 'b', 'x')) AS s,"
                        + " parse_json(concat('{\"k\":', id, ',\"o\":{\"t\":\"t', id % 7, '\"}}')) AS v FROM range";
        List<String> statements = List.of(
                "CREATE TABLE $t (id BIGINT, p STRING, s STRUCT<a: BIGINT, b: STRING>, v VARIANT) USING delta"
                        + " PARTITIONED BY (p) TBLPROPERTIES ('delta.checkpointInterval' = '3', " + properties + ")",
                "INSERT INTO $t " + rows + "(200)",
                "INSERT INTO $t " + rows + "(200, 400)",
                "UPDATE $t SET s.b = 'first', p = NULL WHERE v:k::int % 10 = 0",
                "UPDATE $t SET s.b = 'second', v = v:o WHERE id % 25 = 0",
                "DELETE FROM $t WHERE v:o.t::string = 't3'",
                "DELETE FROM $t WHERE id BETWEEN 190 AND 210",
                "MERGE INTO $t t USING (" + rows
                        + "(380, 420)) n ON t.id = n.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *",
                "MERGE INTO $t t USING (" + rows
                        + "(20, 430)) n ON t.id = n.id WHEN MATCHED AND n.id % 9 = 0 THEN DELETE"
                        + " WHEN NOT MATCHED BY SOURCE THEN UPDATE SET v = NULL",
                "ALTER TABLE $t ADD COLUMNS (extra VARIANT)",
                "OPTIMIZE $t ZORDER BY (id)",
                "INSERT OVERWRITE $t PARTITION (p = '1') VALUES (1, NULL, parse_json('[1]'), parse_json('2'))",
                "UPDATE $t SET extra = v WHERE id < 50");
        String alone = table(folder.resolve("alone" + sparksTurn));
        for (int version = 0; version < statements.size(); version++) {
            String statement = statements.get(version);
            boolean sparkWrites = version == 0 ? sparksTurn == 1 : version % 2 == sparksTurn;
            if (sparkWrites) {
                spark.sql(statement.replace("$t", table));
            } else {
                varve.execute(statement.replace("$t", table));
            }
            agreeOnRows(table + " VERSION AS OF " + version);
            // Whoever runs a statement, it must do the same.
            varve.execute(statement.replace("$t", alone).replace(properties, "'team' = 'alone'"));
            String both =
                    "SELECT to_json(struct(*)) FROM " + table + " EXCEPT ALL SELECT to_json(struct(*)) FROM " + alone;
            assertThat(varve.execute(both)).as(statement).isZero();
            assertThat(varve.execute("SELECT 1 FROM " + table)).isEqualTo(varve.execute("SELECT 1 FROM " + alone));
        }
        assertThat(path.resolve("_delta_log"))
                .isDirectoryContaining("glob:**03.checkpoint.parquet")
                .isDirectoryContaining("glob:**06.checkpoint.parquet");
        org.apache.spark.sql.delta.DeltaLog.clearCache();
        assertThat(agreeOnRows(table + " WHERE v:k::int > 100 AND id < 300")).isPositive();
        describeAlike("DESCRIBE HISTORY " + table, "version", "operation", "readVersion", "isBlindAppend");
        describeAlike(
                "DESCRIBE DETAIL " + table,
                "id",
                "location",
                "numFiles",
                "sizeInBytes",
                "minReaderVersion",
                "minWriterVersion");
    }

    /** With the profile {@code spark-4.2} it runs on that Spark, where the connector pushes no paths. */
    @Test
    void theConnectorSharesASessionAndATableWithDeltaSpark() {
        Path path = folder.resolve("connector");
        spark.sql("SELECT id, parse_json(concat('{\"a\":', id, ',\"b\":1}')) AS v FROM range(100)")
                .write()
                .format("varve")
                .save(path.toString());
        spark.sql("DELETE FROM " + table(path) + " WHERE id >= 10");
        Row sums = spark.read()
                .format("varve")
                .load(path.toString())
                .where("v:a::INT > 0")
                .selectExpr("sum(variant_get(v, '$.a', 'int'))", "sum(variant_get(v, '$.b', 'int'))")
                .head();
        assertThat(sums.mkString(" ")).isEqualTo("45 9");
    }

    private static void describeAlike(String statement, String... compared) {
        List<Row> theirs = spark.sql(statement).collectAsList();
        try (Cursor ours = varve.query(statement)) {
            assertThat(ours.columnNames())
                    .containsExactly(theirs.getFirst().schema().fieldNames());
            for (Row row : theirs) {
                assertThat(ours.next()).isTrue();
                for (String column : compared) {
                    assertThat(ours.get(row.fieldIndex(column))).as(column).isEqualTo(row.getAs(column));
                }
            }
        }
    }
}
