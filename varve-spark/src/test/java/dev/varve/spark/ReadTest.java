package dev.varve.spark;

import static dev.varve.spark.LocalSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark reads what the embedded engine wrote. The truth is Spark on the same documents, parsed by itself. */
class ReadTest {
    @TempDir
    static Path folder;

    private static Warehouse varve;
    private SparkSession spark;

    @BeforeAll
    static void write() throws IOException {
        Random random = new Random(3);
        List<String> lines = IntStream.range(0, 9000)
                .mapToObj(id -> {
                    String kind = random.nextInt(4) == 0 ? "text" : "number";
                    String x = kind.equals("text")
                            ? "\"w" + random.nextInt(50) + "\""
                            : List.of("null", "2.5", "" + id, "7").get(random.nextInt(4));
                    return "{\"id\":" + id + ",\"kind\":\"" + kind + "\",\"x\":" + x
                            + (id % 3 == 0
                                    ? ""
                                    : ",\"o\":{\"b\":" + (id % 2 == 0) + ",\"l\":[" + id % 5 + ",{\"k\":1}]}")
                            + "}";
                })
                .toList();
        Path input = Files.write(folder.resolve("in.jsonl"), lines);
        varve = Warehouse.open(folder);
        varve.execute("CREATE TABLE t (v VARIANT)");
        for (int part = 0; part < 3; part++) {
            varve.execute(
                    "INSERT INTO t SELECT data FROM read_json('" + input + "') WHERE data:id::INT DIV 3000 = " + part);
        }
    }

    @BeforeEach
    void open() {
        spark = LocalSpark.on(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v FROM $t WHERE v:id::INT IN (4000, 5, 77) OR v:x::STRING LIKE 'w1%' AND NOT v:o.b::BOOLEAN",
                "SELECT v:o.l[0]::INT, v:o.l, v:o:l[1] FROM $t WHERE NOT (v:id::INT > 20 AND v:o.b::BOOLEAN IS NOT NULL)",
                "SELECT try_variant_get(v, '$.x', 'int') FROM $t WHERE try_variant_get(v, '$.x', 'double') <=> 2.5D OR v:x::STRING IS NULL",
                "SELECT v:x::DECIMAL(20,1) FROM $t WHERE v:kind::STRING LIKE '%umber'",
                "SELECT sum(CASE WHEN v:kind::STRING = 'number' THEN v:x::INT END), count(v) FROM $t",
                "SELECT a.v:x::INT FROM $t a JOIN (SELECT v:id::INT AS id FROM $t WHERE v:kind::STRING = 'number') b ON a.v:id::INT = b.id",
                "SELECT to_json(v), to_json(V), v:x::STRING FROM $t WHERE v:id::INT < 90 AND to_json(v) LIKE '%true%'",
                "SELECT v:kind::STRING, max(to_json(v)), sum(length(to_json(v, map('pretty', 'true')))) FROM $t GROUP BY 1",
                "SELECT v, to_json(v) FROM $t WHERE v:id::INT = 7",
                "SELECT to_json(a.v), b.j FROM $t a LEFT JOIN (SELECT to_json(v) j FROM $t WHERE v:id::INT < 3) b ON to_json(a.v) = b.j WHERE a.v:id::INT < 6",
                "SELECT e.pos, e.value, v:id::INT FROM $t, LATERAL variant_explode(v:o.l) e WHERE v:id::INT < 50",
                "SELECT try_cast(v:o AS STRUCT<b: INT, l: ARRAY<INT>>), v:o::MAP<STRING, VARIANT> FROM $t WHERE v:id::INT BETWEEN 2990 AND 3010"
            })
    void pushdownKeepsSparksAnswers(String query) {
        List<String> expected = rows(spark.sql(
                query.replace("$t", "(SELECT parse_json(value) AS v FROM text.`" + folder.resolve("in.jsonl") + "`)")));
        assertThat(rows(spark.sql(query.replace("$t", "t"))))
                .isEqualTo(expected)
                .isNotEmpty();
        spark.conf().set("spark.sql.variant.pushVariantIntoScan.deferCastError", true);
        spark.conf().set("spark.sql.codegen.wholeStage", false);
        assertThat(rows(spark.sql(query.replace("$t", "t")))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(v:x::INT) FROM t",
                "SELECT count(*) FROM t WHERE v:x::INT = -1",
                "SELECT max(if(v:id::INT > 9, v:x::INT, 0)) FROM t"
            })
    void aCastThatIsReachedFails(String query) {
        assertThatThrownBy(() -> spark.sql(query).collectAsList()).hasStackTraceContaining("INVALID_VARIANT_CAST");
    }

    @Test
    void pathsAndPredicatesReachTheScanInEverySpelling() {
        Dataset<Row> table =
                spark.read().format("varve").load(folder.resolve("default/t").toString());
        for (Dataset<Row> query : List.of(
                spark.sql("SELECT v:o.l[0]::INT FROM t WHERE v:id::BIGINT = 4000"),
                table.where(functions
                                .variant_get(table.col("v"), "$.id", "bigint")
                                .equalTo(4000))
                        .select(functions.try_variant_get(table.col("v"), "$.o.l[0]", "int")))) {
            assertThat(rows(query)).containsExactly("0");
            assertThat(query.queryExecution().executedPlan().toString())
                    .contains("ColumnarToRow", "files: 1 of 3", "v.o.l[0] INT", "v.id BIGINT")
                    .doesNotContain("v VARIANT");
        }
        assertThat(spark.sql("SELECT e.value FROM t, LATERAL variant_explode(v:o.l) e")
                        .queryExecution()
                        .executedPlan()
                        .toString())
                .contains("v.o.l VARIANT")
                .doesNotContain("v VARIANT");
    }

    @Test
    void theScanPrintsWholeDocuments() {
        for (String query : List.of(
                "SELECT max(length(to_json(v))) FROM t", "SELECT v:id::INT FROM t WHERE to_json(v) LIKE '%w1%'")) {
            assertThat(spark.sql(query).queryExecution().executedPlan().toString())
                    .contains("to_json(v, UTC)#")
                    .doesNotContain("StructsToJsonEvaluator");
        }
    }

    @Test
    void variantsInsideStructsArePushedToo() {
        varve.execute(
                "CREATE TABLE nested AS SELECT named_struct('a', v, 'n', 1, 'b', v:o) AS s, v FROM t WHERE v:id::INT < 3");
        for (String query : List.of(
                "SELECT s.a:id::INT, s.n FROM nested",
                "SELECT s.a:id::INT, s.b FROM nested",
                "SELECT s.b:b::BOOLEAN, v FROM nested WHERE s.a IS NOT NULL",
                "SELECT s, v:id::INT FROM nested")) {
            assertThat(rows(spark.sql(query))).as(query).isEqualTo(rows(varve, query));
        }
    }

    @Test
    void travelsInTime() {
        assertThat(spark.sql("SELECT * FROM t VERSION AS OF 1").count()).isEqualTo(3000);
        String time = rows(varve, "DESCRIBE HISTORY t").get(2).substring(2).replaceFirst(" null.*", "");
        assertThat(spark.sql("SELECT * FROM t TIMESTAMP AS OF '" + time + "'").count())
                .isEqualTo(6000);
        String path = folder.resolve("default/t").toString();
        assertThat(spark.read()
                        .format("varve")
                        .option("versionAsOf", 0)
                        .load(path)
                        .count())
                .isZero();
        assertThat(spark.read()
                        .format("varve")
                        .option("timestampAsOf", time)
                        .load(path)
                        .count())
                .isEqualTo(6000);
    }

    @Test
    void aLargeFileIsSharedByRowGroup() {
        varve.execute("CREATE TABLE large AS SELECT id, hash(id) AS noise FROM range(1500000)");
        varve.execute("OPTIMIZE large FULL");
        spark.conf().set("spark.sql.files.maxPartitionBytes", "1m");
        assertThat(
                        rows(
                                spark.sql(
                                        "SELECT count(*), sum(id), count(DISTINCT task) > 2 FROM (SELECT id, spark_partition_id() AS task FROM large)")))
                .containsExactly("1500000 1124999250000 true");
    }

    @Test
    void readsDeletionVectorsAndMappedColumns() {
        Path table = Path.of(System.getProperty("varve.shared"), "testdata/delta/dv-with-columnmapping")
                .toAbsolutePath()
                .normalize();
        assumeTrue(Files.isDirectory(table), table + " is absent");
        assertThat(rows(spark.read().format("varve").load(table.toString())))
                .isEqualTo(rows(varve, "SELECT * FROM delta.`" + table + "`"))
                .isNotEmpty();
    }
}
