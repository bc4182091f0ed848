package dev.varve.spark;

import static dev.varve.spark.LocalSpark.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The embedded engine reads what Spark wrote. */
class WriteTest {
    private static final AtomicInteger FAILING_STAGE = new AtomicInteger(-1);
    private static final CountDownLatch OTHER_TASKS = new CountDownLatch(3);

    @TempDir
    Path folder;

    private SparkSession spark;
    private Warehouse varve;

    @BeforeEach
    void open() {
        spark = LocalSpark.on(folder);
        varve = Warehouse.open(folder);
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".varve.parquet"))
                    .count();
        }
    }

    @Test
    void everyTypeMakesTheRoundTrip() {
        String values = """
                SELECT true AS a, 1Y AS b, 2S AS c, 3 AS d, 4L AS e, 1.5F AS f, 2.5D AS g, 1.25 AS h, 12345678901234567890.12 AS i,
                  'é' AS j, X'41' AS k, DATE'2030-01-02' AS l, TIMESTAMP'2030-01-02 03:04:05' AS m, TIMESTAMP_NTZ'2030-01-02 03:04:05' AS n,
                  array(parse_json('{"a":[1]}'), NULL) AS o, map('k', named_struct('x', 1, 'y', array('z'))) AS p, parse_json('{"q":null}') AS q""";
        spark.sql("CREATE TABLE t AS " + values);
        spark.sql("INSERT INTO t (d) VALUES (0)");
        assertThat(rows(spark.sql("SELECT * FROM t WHERE d = 3"))).isEqualTo(rows(spark.sql(values)));
        assertThat(rows(varve, "SELECT * FROM t"))
                .isEqualTo(rows(spark.table("t")))
                .hasSize(2);
        assertThat(rows(varve, "DESCRIBE HISTORY t")).hasSize(2);
    }

    @Test
    void dataFramesCreateAppendAndOverwrite() {
        String path = folder.resolve("default/t").toString();
        Dataset<Row> frame = spark.range(4)
                .select(
                        functions.expr("id % 2").as("p"),
                        functions
                                .parse_json(functions.expr("to_json(struct(id))"))
                                .as("v"));
        frame.write()
                .format("varve")
                .partitionBy("p")
                .option("delta.checkpointInterval", "2")
                .save(path);
        frame.write().format("varve").mode("append").save(path);
        assertThat(rows(varve, "SELECT p, sum(v:id::INT) FROM t GROUP BY p")).containsExactly("0 4", "1 8");
        assertThat(rows(varve, "EXPLAIN ANALYZE SELECT v:id FROM t").toString()).contains("typed column");
        assertThatThrownBy(() -> frame.write().format("varve").save(path)).hasMessageContaining("ErrorIfExists");
        spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
        frame.where("p = 1").write().format("varve").mode("overwrite").save(path);
        assertThat(rows(varve, "SELECT p, sum(v:id::INT) FROM t GROUP BY p")).containsExactly("0 4", "1 4");
        spark.conf().set("spark.sql.sources.partitionOverwriteMode", "static");
        frame.where("p = 1").write().format("varve").mode("overwrite").save(path);
        assertThat(rows(varve, "SELECT p, v FROM t")).containsExactly("1 {\"id\":1}", "1 {\"id\":3}");
        assertThat(Path.of(path, "_delta_log")).isDirectoryContaining("glob:**2.checkpoint.parquet");
    }

    @Test
    void sqlOverwritesJustThePartitionsItNames() {
        spark.sql("CREATE SCHEMA s");
        spark.sql("CREATE TABLE s.t (n INT NOT NULL, p STRING) PARTITIONED BY (p)");
        spark.sql("INSERT INTO s.t VALUES (1, 'a'), (2, 'b/c'), (3, NULL)");
        spark.sql("INSERT OVERWRITE s.t PARTITION (p = 'a') VALUES (4)");
        assertThat(rows(varve, "SELECT * FROM s.t")).containsExactly("2 b/c", "3 null", "4 a");
        spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
        spark.sql("INSERT OVERWRITE s.t VALUES (5, NULL)");
        assertThatThrownBy(() -> spark.sql("INSERT INTO s.t REPLACE WHERE n = 2 VALUES (6, 'a')"))
                .hasMessageContaining("overwrite");
        spark.sql("ALTER TABLE s.t ADD COLUMN v VARIANT");
        assertThat(rows(varve, "SELECT * FROM s.t")).containsExactly("2 b/c null", "4 a null", "5 null null");
        spark.sql("DROP SCHEMA s CASCADE");
        assertThat(folder.resolve("s")).doesNotExist();
    }

    @Test
    void aRetriedTaskAddsItsRowsOnceAndAFailedJobNone() throws IOException {
        spark.udf()
                .register(
                        "flaky",
                        (UDF1<Long, Long>) id -> {
                            if (id == 39_999 && TaskContext.get().attemptNumber() == 0) {
                                throw new IllegalStateException("the first attempt fails");
                            }
                            return id;
                        },
                        DataTypes.LongType);
        spark.sql("CREATE TABLE t AS SELECT flaky(id) AS id FROM range(0, 40000, 1, 2)");
        // The last task fails only after the others have ended, since Spark would not wait for them.
        spark.sparkContext().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                if (end.taskInfo().successful() && end.stageId() == FAILING_STAGE.get()) {
                    OTHER_TASKS.countDown();
                }
            }
        });
        spark.udf()
                .register(
                        "late",
                        (Long id) -> {
                            FAILING_STAGE.set(TaskContext.get().stageId());
                            if (id == 39999) {
                                OTHER_TASKS.await();
                            }
                            return id;
                        },
                        DataTypes.LongType);
        assertThatThrownBy(() -> spark.sql("INSERT INTO t SELECT 1 DIV (39999 - late(id)) FROM range(0, 40000, 1, 4)"))
                .hasStackTraceContaining("DIVIDE_BY_ZERO");
        assertThatThrownBy(() -> spark.sql("CREATE TABLE never AS SELECT 1 / id AS n FROM range(1)"))
                .hasStackTraceContaining("DIVIDE_BY_ZERO");
        assertThat(rows(varve, "SELECT count(*), count(DISTINCT id) FROM t")).containsExactly("40000 40000");
        assertThat(rows(varve, "SHOW TABLES")).containsExactly("default t false");
        assertThat(dataFiles()).isEqualTo(2);
    }

    @Test
    void aLoadSplitsLargeFilesAndLoadsEachOnce() throws IOException {
        Path inputs = Files.createDirectory(folder.resolve("in"));
        String padding = "x".repeat(200);
        Files.write(
                inputs.resolve("large.jsonl"),
                IntStream.range(0, 60_000)
                        .mapToObj(n -> "{\"n\":" + n + ",\"pad\":\"" + padding + "\"}")
                        .toList());
        Files.writeString(inputs.resolve("array.json"), "[{\"n\":-1},\n{\"n\":-2}]");
        String load = "CALL load_json('t', '" + inputs + "')";
        assertThat(rows(spark.sql(load))).containsExactly("60002");
        assertThat(dataFiles()).isEqualTo(2);
        assertThat(rows(spark.sql(load))).containsExactly("0");
        assertThat(varve.execute("COPY INTO t FROM '" + inputs + "' FILEFORMAT = JSON"))
                .isZero();
        assertThat(rows(varve, "SELECT count(DISTINCT data:n::INT) FROM t")).containsExactly("60002");
        assertThat(spark.read()
                        .format("varve-json")
                        .load(inputs.toString())
                        .where("data:n::INT < 10")
                        .count())
                .isEqualTo(12);

        Files.writeString(inputs.resolve("large.jsonl"), "{\"n\":oops}\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> spark.sql("CALL load_json('t', '" + inputs + "', force => true)"))
                .hasStackTraceContaining("large.jsonl")
                .hasStackTraceContaining("line 60001");
        assertThat(rows(varve, "SELECT count(*) FROM t")).containsExactly("60002");
        assertThat(dataFiles()).isEqualTo(2);
    }

    /** Spark orders keys as UTF-16, which the format does not. */
    @Test
    void keysThatSparkOrdersDifferentlyAreAllKept() {
        spark.sql(
                "CREATE TABLE t AS SELECT parse_json(concat('{\"😀\":1,\"Ａ\":2,\"k', id, '\":{\"😀\":3,\"Ａ\":4}}')) AS v FROM range(500)");
        String query =
                "SELECT sum(v:['😀']::INT), sum(v:['Ａ']::INT), sum(v:k7['😀']::INT), sum(v:k7['Ａ']::INT), count(to_json(v)) FROM t";
        assertThat(rows(varve, query)).isEqualTo(rows(spark.sql(query))).containsExactly("500 1000 3 4 500");
    }

    /** Stands for an object store. */
    public static final class OtherStore extends org.apache.hadoop.fs.RawLocalFileSystem {
        @Override
        public java.net.URI getUri() {
            return java.net.URI.create("other:///");
        }
    }

    @Test
    void aStoreWithoutAtomicCommitsCanOnlyBeRead() {
        varve.execute("CREATE TABLE t AS SELECT 1L AS id");
        spark.conf().set("fs.other.impl", OtherStore.class.getName());
        String table = "other://" + folder.resolve("default/t");
        assertThat(rows(spark.read().format("varve").load(table))).containsExactly("1");
        for (String path : List.of(table, table + "2")) {
            assertThatThrownBy(() -> spark.range(1)
                            .write()
                            .format("varve")
                            .mode("append")
                            .save(path))
                    .hasMessageContaining("cannot commit atomically on other");
        }
    }
}
