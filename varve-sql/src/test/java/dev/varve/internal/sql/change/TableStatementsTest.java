package dev.varve.internal.sql.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.sql.session.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableStatementsTest {
    @TempDir
    Path folder;

    private Sql sql;

    @BeforeEach
    void open() {
        sql = Sql.on(folder.resolve("warehouse"));
    }

    private List<String> paths() {
        return sql.table("t").files().stream().map(AddFile::path).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE t SET v = NULL WHERE v:k::INT % 100 = 15",
                "DELETE FROM t WHERE v:k::INT IN (SELECT 15)",
                "MERGE INTO t USING (SELECT 15 AS k) s ON v:k::INT = k WHEN MATCHED THEN UPDATE SET v = NULL",
                "MERGE INTO t USING range(30) s ON v:k::INT = id WHEN MATCHED AND id = 15 THEN DELETE"
            })
    void onlyTouchedFilesAreRewritten(String statement) {
        sql.run("CREATE TABLE t (v VARIANT)");
        for (int first = 0; first < 30; first += 10) {
            sql.run("INSERT INTO t SELECT to_variant_object(struct(id AS k)) FROM range(" + first + ", " + (first + 10)
                    + ")");
        }
        List<String> before = paths();
        assertThat(sql.run(statement)).isOne();
        assertThat(paths()).contains(before.get(0), before.get(2)).doesNotContain(before.get(1));
        assertThat(sql.rows("SELECT count(v), sum(v:k::INT) FROM t")).containsExactly("29\t420");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1k", "1g"})
    void aRandomSourceOrConditionIsEvaluatedOnce(String memory) {
        sql.run("SET varve.memory = " + memory, "CREATE TABLE t AS SELECT id, 0 AS n FROM range(50000)");
        long updated = sql.run("UPDATE t SET n = 1 WHERE rand() < 0.5");
        long merged = sql.run("MERGE INTO t USING (SELECT id FROM range(100000) WHERE rand() < 0.5) s ON t.id = s.id"
                + " WHEN MATCHED THEN UPDATE SET n = n + 1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 1)");
        assertThat(sql.rows("SELECT sum(n), count(*) - count(DISTINCT id), count_if(id < 50000) FROM t"))
                .containsExactly((updated + merged) + "\t0\t50000");
    }

    @Test
    void textIsNeverStoredAsAVariantByAccident() {
        sql.run("CREATE TABLE t (v VARIANT, s STRUCT<v: VARIANT>, l ARRAY<VARIANT>)");
        for (String statement : List.of(
                "INSERT INTO t (v) VALUES ('{}')",
                "INSERT INTO t (l) VALUES (array('{}'))",
                "UPDATE t SET s.v = '{}'",
                "UPDATE t SET s = named_struct('v', '{}')",
                "MERGE INTO t USING range(1) ON true WHEN NOT MATCHED THEN INSERT (v) VALUES ('{}')")) {
            assertThatThrownBy(() -> sql.run(statement)).as(statement).hasMessageContaining("parse_json");
        }
    }

    @Test
    void theProtocolRisesOnlyAsFarAsTheUserAsked() {
        sql.run(
                "CREATE TABLE t (id INT)",
                "CREATE TABLE shredded (v VARIANT)",
                "CREATE TABLE plain (v VARIANT) TBLPROPERTIES (delta.enableVariantShredding = false)");
        assertThat(sql.cell("DESCRIBE DETAIL t", "minReaderVersion")).isEqualTo("1");
        assertThat(sql.cell("DESCRIBE DETAIL shredded", "minWriterVersion")).isEqualTo("7");
        assertThat(sql.cell("DESCRIBE DETAIL shredded", "tableFeatures")).contains("variantShredding");
        assertThat(sql.cell("DESCRIBE DETAIL plain", "tableFeatures")).doesNotContain("variantShredding");
        try (Result result = sql.session().execute("ALTER TABLE t ADD COLUMN v VARIANT")) {
            assertThat(result.warnings()).singleElement().asString().contains("permanent");
        }
        sql.run("INSERT INTO t VALUES (1, parse_json('{\"a\":1}'))");
        assertThat(sql.cell("DESCRIBE DETAIL t", "tableFeatures"))
                .contains("variantType")
                .doesNotContain("variantShredding");
        assertThat(sql.rows("EXPLAIN ANALYZE SELECT v:a FROM t").toString()).contains("remainder");
        sql.run("ALTER TABLE t SET TBLPROPERTIES (delta.enableVariantShredding = true)", "OPTIMIZE t FULL");
        assertThat(sql.rows("EXPLAIN ANALYZE SELECT v:a FROM t").toString()).contains("typed column");
    }

    @Test
    void historyNamesEachVersionAndItsTime() {
        sql.run("CREATE TABLE t AS SELECT 1 AS n", "UPDATE t SET n = 2");
        String time = sql.cell("DESCRIBE HISTORY t LIMIT 1", "timestamp");
        sql.run("DELETE FROM t");
        assertThat(sql.rows("DESCRIBE HISTORY t"))
                .extracting(row -> row.split("\t", -1)[4])
                .containsExactly("CREATE TABLE AS SELECT", "UPDATE", "DELETE");
        assertThat(sql.cell("DESCRIBE HISTORY t", "operationMetrics")).contains("\"numDeletedRows\":\"1\"");
        assertThat(sql.rows("SELECT n FROM t TIMESTAMP AS OF '" + time + "'")).containsExactly("2");
    }

    @Test
    void aTableOutsideTheWarehouseIsNamedButNeverDeleted() {
        String location = " LOCATION '" + folder.resolve("outside") + "'";
        sql.run("CREATE TABLE t" + location + " AS SELECT 1 AS n", "INSERT INTO t VALUES (2)", "DROP TABLE t");
        sql.refuses("SELECT * FROM t", "TABLE_OR_VIEW_NOT_FOUND");
        sql.refuses("CREATE TABLE t (other INT)" + location, "DELTA_CREATE_TABLE_SCHEME_MISMATCH");
        sql.refuses("CREATE TABLE t" + location + " AS SELECT 3 AS n", "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION");
        sql.refuses("DROP TABLE delta.`" + folder.resolve("outside") + "`", "UNSUPPORTED_FEATURE");
        sql.refuses("CREATE TABLE t (n INT) USING parquet", "UNSUPPORTED_FEATURE");
        sql.run("CREATE TABLE t USING delta" + location);
        assertThat(sql.rows("SELECT n FROM t")).containsExactly("1", "2");
    }

    @Test
    void optimizeCompactsEachChosenPartitionOnce() {
        sql.run("CREATE TABLE t (p INT, v VARIANT) PARTITIONED BY (p)");
        for (int i = 0; i < 4; i++) {
            sql.run("INSERT INTO t SELECT id, parse_json('{\"a\":" + i + "}') FROM range(3)");
        }
        List<String> rows = sql.rows("SELECT * FROM t");
        assertThat(sql.cell("OPTIMIZE t WHERE p <> 1", "metrics"))
                .isEqualTo("{\"numFilesAdded\":2,\"numFilesRemoved\":8}");
        sql.run("OPTIMIZE t", "OPTIMIZE t");
        assertThat(paths()).hasSize(3);
        assertThat(sql.table("t").version()).isEqualTo(6);
        assertThat(sql.rows("SELECT * FROM t")).isEqualTo(rows);
    }

    @Test
    void afterZOrderEitherPathSkipsMostPages() {
        sql.run("CREATE TABLE t AS SELECT to_variant_object(named_struct('x', pmod(hash(id), 100000), 'o',"
                + " named_struct('y', 'k' || pmod(hash(id, 1), 100000)))) AS v FROM range(600000)");
        String sums = "SELECT count(*), sum(hash(to_json(v))) FROM t";
        List<String> before = sql.rows(sums);
        List<String> conditions = List.of("v:x::INT BETWEEN 100 AND 200", "v:o.y::STRING LIKE 'k666%'");
        List<Long> unordered = conditions.stream().map(this::rowsScanned).toList();
        sql.run("OPTIMIZE t ZORDER BY (v:x, v:o.y)");
        assertThat(sql.rows(sums)).isEqualTo(before);
        assertThat(unordered).containsOnly(600_000L);
        assertThat(conditions.stream().map(this::rowsScanned))
                .allSatisfy(rows -> assertThat(rows).isLessThan(300_000L));
    }

    private long rowsScanned(String condition) {
        String scan = sql.rows("EXPLAIN ANALYZE SELECT count(*) FROM t WHERE " + condition).stream()
                .filter(line -> line.contains("Scan"))
                .findFirst()
                .orElseThrow();
        Matcher rows = Pattern.compile("rows ([\\d,]+),").matcher(scan);
        assertThat(rows.find()).as(scan).isTrue();
        return Long.parseLong(rows.group(1).replace(",", ""));
    }

    @Test
    void vacuumKeepsWhatTheRetentionNeeds() {
        sql.run("CREATE TABLE t AS SELECT 1 AS n", "UPDATE t SET n = 2");
        assertThat(sql.rows("VACUUM t")).isEmpty();
        sql.refuses("VACUUM t RETAIN 0 HOURS", "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT");
        sql.run("SET spark.databricks.delta.retentionDurationCheck.enabled = false", "SET varve.cache = false");
        List<String> planned = sql.rows("VACUUM t RETAIN 0 HOURS DRY RUN");
        assertThat(sql.rows("SELECT n FROM t VERSION AS OF 0")).containsExactly("1");
        assertThat(sql.rows("VACUUM t RETAIN 0 HOURS")).isEqualTo(planned).hasSize(1);
        assertThat(Path.of(planned.getFirst())).doesNotExist();
        assertThat(sql.rows("SELECT n FROM t")).containsExactly("2");
    }

    /** The folder is never regenerated: it stands for the tables that users already have. */
    @Test
    void aTableOfTheFirstReleaseStillOpensAndTakesChanges() throws IOException {
        Sql.copy(Path.of("src/test/fixtures/0.1.0"), folder.resolve("warehouse/default/t"));
        assertThat(sql.rows("SELECT * FROM t"))
                .containsExactly(
                        "1\t2030-01-01\t{\"n\":1,\"tags\":[\"a\",\"b\"],\"user\":{\"name\":\"Ada\"}}\tNULL",
                        "2\t2030-01-01\t{\"n\":\"two\",\"user\":null}\tNULL",
                        "4\tNULL\t[1.5,null]\tlate");
        assertThat(sql.rows("SELECT id FROM t VERSION AS OF 1 WHERE v:user.name::STRING = 'Ada'"))
                .containsExactly("1");
        assertThat(sql.run("UPDATE t SET note = v:n::STRING WHERE day IS NOT NULL"))
                .isEqualTo(2);
        assertThat(sql.rows("SELECT note FROM t")).containsExactly("1", "late", "two");
    }

    @Test
    void aSubqueryRunsOnlyForTheRowsThatChange() {
        sql.run("CREATE TABLE t AS SELECT id, 0L AS n, parse_json(if(id = 0, '1', '\"x\"')) AS v FROM range(2)");
        assertThat(sql.run("UPDATE t SET n = (SELECT max(s.id) + 6 FROM range(3) s WHERE s.id = v::INT) WHERE id = 0"))
                .isOne();
        assertThat(sql.rows("SELECT id, n FROM t")).containsExactly("0\t7", "1\t0");
    }

    @Test
    void aChangeCanReadARecursiveQuery() {
        sql.run(
                "CREATE TABLE t AS SELECT id FROM range(5)",
                "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) DELETE FROM t WHERE id IN (SELECT n FROM r)");
        assertThat(sql.rows("SELECT id FROM t")).containsExactly("0", "4");
    }

    @Test
    void theEmptyPartitionIsTheNullOne() {
        sql.run(
                "CREATE TABLE t (x INT, k STRING) PARTITIONED BY (k)",
                "INSERT INTO t VALUES (1, ''), (2, 'a')",
                "INSERT OVERWRITE t PARTITION (k = '') VALUES (3)");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly("2\ta", "3\tNULL");
    }

    @Test
    void aPropertyIsUnsetAsItWasSpelled() {
        sql.run(
                "CREATE TABLE t (x INT)",
                "ALTER TABLE t SET TBLPROPERTIES ('DELTA.appendonly' = 'true')",
                "ALTER TABLE t UNSET TBLPROPERTIES ('DELTA.appendonly')");
        assertThat(sql.table("t").properties()).doesNotContainKey("delta.appendOnly");
    }

    @Test
    void aDecimalBoundWithAnExponentSkipsNothingByItsRounding() throws IOException {
        String value = "0.00000012345678901234567891";
        sql.run("CREATE TABLE t AS SELECT " + value + " AS d");
        Path commit = folder.resolve("warehouse/default/t/_delta_log/00000000000000000000.json");
        String log = Files.readString(commit);
        assertThat(log).contains(value);
        Files.writeString(commit, log.replace(value, "1.2345678901234567891E-7"));
        Sql.copy(folder.resolve("warehouse"), folder.resolve("copy"));
        assertThat(Sql.on(folder.resolve("copy")).rows("SELECT count(*) FROM t WHERE d = " + value))
                .containsExactly("1");
    }
}
