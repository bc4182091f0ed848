package dev.varve.internal.sql.execute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.conformance.CorpusCase;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The operators on inputs of many batches, in memory and spilling, against DuckDB. */
class OperatorsTest {
    private static final String ROWS =
            "SELECT id, id * 7919 % 50021 AS k, CASE WHEN id % 13 > 0 THEN id % 11 END AS small,"
                    + " CASE WHEN id % 17 > 0 THEN concat('key-with-a-long-prefix-', CAST(id * 31 % 30011 AS STRING)) END AS s,"
                    + " CAST(id % 997 AS DECIMAL(9,2)) AS d FROM range(100000) AS r(id)";

    private static Connection duckdb;
    private static Session inMemory;
    private static Session spilling;

    @BeforeAll
    static void createTables(@TempDir Path folder) throws SQLException {
        duckdb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("CREATE TABLE t AS " + ROWS);
        }
        inMemory = new Session(folder);
        inMemory.execute("CREATE TABLE t AS " + ROWS).close();
        spilling = new Session(folder);
        spilling.execute("SET varve.memory = 1m").close();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        duckdb.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s, count(*), sum(d), min(k), max(s) FROM t GROUP BY s",
                "SELECT id, count(repeat(CAST(small AS STRING), 300)), max(d) FROM t GROUP BY id",
                "SELECT small, count(*) FROM t WHERE small <> 3 OR id > 90000 GROUP BY small",
                "SELECT small, count(x), min(x), sum(x) FROM (SELECT small, CASE WHEN k % 90 = 0 THEN k END AS x FROM t) GROUP BY 1",
                "SELECT small, s, k % 3, count(*) FROM t GROUP BY 1, 2, 3",
                "SELECT k, CAST(array_sort(array_agg(id)) AS STRING), CAST(round(var_pop(id)) AS BIGINT) FROM t GROUP BY k",
                "SELECT id, CAST(round(stddev(k) OVER (ORDER BY id ROWS 100 PRECEDING) * 1000) AS BIGINT) FROM t",
                "SELECT k % 300, k % 301, max_by(s, id + length(s)), min(d) FROM t GROUP BY 1, 2",
                "SELECT small, count(DISTINCT s), count(DISTINCT k), sum(id) FROM t GROUP BY ROLLUP (small)",
                "SELECT small, count(DISTINCT s), sum(DISTINCT k) FILTER (WHERE id % 3 = 0), sum(id) FROM t GROUP BY small",
                "SELECT k, id % 2, count(DISTINCT s), count(DISTINCT small) FROM t WHERE id > 9 GROUP BY 1, 2 HAVING count(*) > 1",
                "SELECT id, count(*) OVER (), sum(d) OVER (PARTITION BY small), max(k) FILTER (WHERE id < 9) OVER () FROM t",
                "SELECT * FROM (SELECT id, n, min(n) OVER () AS least, row_number() OVER (PARTITION BY p ORDER BY id) AS r"
                        + " FROM (SELECT id, k + 1 AS n, small * 2 AS p FROM t WHERE k > 700)) WHERE r <= 3 AND n > least",
                "SELECT id, max(r) OVER (), count(*) OVER () FROM (SELECT *, rank() OVER (ORDER BY k) AS r FROM t) WHERE id < 99000",
                "SELECT id, count(*) OVER () FROM (SELECT *, row_number() OVER (PARTITION BY small ORDER BY id) AS r FROM t) WHERE r < 900",
                "SELECT id, count(*) OVER () FROM t WHERE id < 0",
                "SELECT count(*), count(DISTINCT k) FROM (SELECT DISTINCT k FROM t LIMIT 7000 OFFSET 20)",
                "SELECT count(*), sum(small) FROM (SELECT DISTINCT small FROM t LIMIT 13)",
                "SELECT count(*), sum(n) FROM (SELECT k, count(*) AS n FROM t WHERE id < 100000 GROUP BY k LIMIT 60000)",
                "SELECT id FROM t WHERE (k = 5 AND small = 1) OR (k IN (6, 7) AND s > 'a') OR (k = 7919 AND small IS NULL) OR k = 15838",
                "SELECT id, small <> 1 AND small <> 2 AND small <> 3 AND k > 9, k <> 1 AND k <> NULL AND k <> 7919 FROM t",
                "SELECT small, sum(CASE WHEN k > 90 AND (s LIKE '%99%' OR small = 3 OR s LIKE 'key-with-a-long-prefix-12%') THEN 1 ELSE 0 END),"
                        + " sum(CASE WHEN small < 3 OR k < 9 THEN k WHEN small = 5 AND d > 5 THEN 2 END) FROM t GROUP BY 1",
                "SELECT count(DISTINCT (small, s, k % 2)) FROM t",
                "SELECT id, lag(c) OVER (PARTITION BY k ORDER BY id), count(*) OVER (PARTITION BY c, small ORDER BY c, id)"
                        + " FROM (SELECT *, CASE WHEN small > 5 THEN 'high' WHEN small > 0 THEN 'low' END AS c FROM t)",
                "SELECT a.id, b.id FROM t a JOIN (SELECT * FROM t WHERE id < 50) b"
                        + " ON a.id % 9000 = b.id AND a.small = CASE WHEN b.k > 9000 THEN 3 WHEN b.k < 0 THEN 4 END",
                "SELECT * FROM t ORDER BY s DESC NULLS FIRST, small NULLS LAST, id",
                "SELECT id FROM t ORDER BY d, k DESC, id LIMIT 50 OFFSET 70000",
                "SELECT id, s FROM t ORDER BY s NULLS LAST, id DESC LIMIT 5000",
                "SELECT id FROM t WHERE k % 1000 = 1 ORDER BY id LIMIT 30",
                "SELECT a.id, b.id FROM t a JOIN t b ON a.s = b.s AND a.small = b.small",
                "SELECT a.id, b.s FROM (SELECT * FROM t WHERE id < 60000) a FULL JOIN (SELECT * FROM t WHERE id % 3 = 0) b ON a.id = b.k AND a.d < b.d",
                "SELECT a.id, b.id FROM (SELECT * FROM t WHERE id < 9000) a LEFT JOIN t b ON a.k = b.id * 2",
                "SELECT id FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.s = a.s AND b.id > a.id)",
                "SELECT id, (SELECT count(*) FROM t b WHERE b.k = a.id) FROM t a",
                "SELECT id, (SELECT s FROM t b WHERE b.d = a.d AND b.k < a.k ORDER BY b.k DESC, b.id LIMIT 1) FROM t a WHERE id < 9000",
                "SELECT a.id, min(b.s) FROM (SELECT * FROM t WHERE id < 9000) a LEFT JOIN t b ON a.d = b.d AND b.s >= a.s GROUP BY 1",
                "SELECT count(*) FROM (SELECT * FROM t WHERE id < 40) a JOIN t b ON a.k < b.k",
                "SELECT a.id, b.id FROM t a JOIN t b ON a.k BETWEEN b.id * 7 AND b.id * 7 + b.small",
                "SELECT a.id, b.id FROM (SELECT * FROM t WHERE id < 9000) a FULL JOIN (SELECT * FROM t WHERE id % 9 = 0) b ON a.small = b.small AND b.k > a.k AND a.k + 40 >= b.k",
                "SELECT a.id, b.id FROM (SELECT * FROM t WHERE id < 900) a LEFT JOIN t b ON b.s > a.s AND b.s < concat(a.s, '1')",
                "SELECT id FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.small = a.small AND b.k > a.id AND b.d < a.d - 900)",
                "SELECT a.id, b.id FROM (SELECT * FROM t WHERE id < 3000) a FULL JOIN (SELECT * FROM t WHERE id % 19 = 0) b ON a.s = b.s OR a.id = b.id OR b.k IN (a.id, a.k)",
                "SELECT id, row_number() OVER w, lag(d) OVER w, sum(k) OVER w FROM t WINDOW w AS (PARTITION BY s ORDER BY id)",
                "SELECT id, sum(d) OVER (PARTITION BY small ORDER BY id), max(s) OVER (PARTITION BY small ORDER BY id ROWS BETWEEN 99 PRECEDING AND 30 FOLLOWING) FROM t",
                "SELECT id, min(s) OVER (ORDER BY id ROWS BETWEEN 40 FOLLOWING AND 90 FOLLOWING), sum(d) OVER (PARTITION BY id < 9 ORDER BY small NULLS LAST, id ROWS BETWEEN 900 PRECEDING AND 20 PRECEDING) FROM t",
                "SELECT id, sum(id) OVER (ORDER BY k + small DESC NULLS FIRST RANGE BETWEEN 3 FOLLOWING AND 30 FOLLOWING) FROM t",
                "SELECT id, rank() OVER (ORDER BY d), count(s) OVER (ORDER BY k RANGE BETWEEN 100 PRECEDING AND 5 PRECEDING) FROM t",
                "SELECT id, r FROM (SELECT id, row_number() OVER (PARTITION BY small ORDER BY d DESC, id) AS r FROM t) WHERE r <= 3",
                "SELECT id, r FROM (SELECT id, rank() OVER (PARTITION BY k % 3 ORDER BY d) AS r FROM t) WHERE r < 70 AND r > 1",
                "SELECT id, n FROM (SELECT id, rank() OVER w AS r, count(*) OVER (PARTITION BY small) AS n, lead(id, 9) OVER w AS l FROM t WINDOW w AS (ORDER BY k, id)) WHERE r = 2 AND l > 0",
                "SELECT a.id, b.id FROM (SELECT DISTINCT small AS id FROM t) a, LATERAL (SELECT id FROM t WHERE t.small = a.id ORDER BY k, id LIMIT 2 OFFSET 1) b",
                "SELECT id FROM range(-50, 5000) a(id) WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.k = a.id AND b.small > 5)",
                "SELECT id, id * 30 IN (SELECT k FROM t), (SELECT s FROM t b WHERE b.id = a.id * 30) FROM range(5000) a(id)",
                "SELECT a.id, count(*) FROM t JOIN (SELECT id, concat('%-', CAST(id AS STRING), '_') AS p FROM range(9) r(id)) a ON s LIKE p GROUP BY 1",
                "SELECT hex(s), md5(s), hex(concat('é', CAST(id AS STRING))) FROM t",
                "SELECT s FROM t EXCEPT ALL SELECT s FROM t WHERE id % 3 = 0"
            })
    void agreesWithDuckDb(String sql) throws SQLException {
        List<String> expected = new ArrayList<>();
        try (Statement statement = duckdb.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                StringJoiner cells = new StringJoiner("\t");
                for (int column = 1; column <= width; column++) {
                    cells.add(CorpusCase.escape(rows.getString(column)));
                }
                expected.add(cells.toString());
            }
        }
        for (Session session : List.of(inMemory, spilling)) {
            List<String> actual = new ArrayList<>(Answers.rows(session, sql));
            if (!sql.matches(".*ORDER BY [^()]*")) {
                Collections.sort(expected);
                Collections.sort(actual);
            }
            assertThat(actual.size()).isEqualTo(expected.size());
            IntStream.range(0, actual.size())
                    .forEach(row -> assertThat(actual.get(row)).isEqualTo(expected.get(row)));
        }
    }

    @Test
    void totalsOfPartitionsWithDocumentsAreJoinedAndEqualTheWindow() {
        String sql =
                "SELECT to_json(v), sum(d) FILTER (WHERE id > 9) OVER (PARTITION BY s, small #), count(*) OVER (PARTITION BY small #)"
                        + " FROM (SELECT *, to_variant_object(struct(id, k)) AS v FROM t WHERE k > 700)";
        String joined = sql.replace("#", "");
        assertThat(Answers.rows(inMemory, "EXPLAIN " + joined)).noneMatch(line -> line.contains("Window"));
        List<String> expected = Answers.of(
                inMemory, sql.replace("#", "ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING"));
        assertThat(Answers.of(inMemory, joined)).hasSizeGreaterThan(90_000).isEqualTo(expected);
        assertThat(Answers.of(spilling, joined)).isEqualTo(expected);
    }

    @Test
    void manyGroupsCollectTheRowsOfOneStreamInOrder(@TempDir Path folder) {
        Session session = new Session(folder);
        session.execute("SET varve.memory = 24m").close();
        assertThat(Answers.rows(
                        session,
                        "SELECT count_if(ids = sort_array(ids) AND latest = array_max(ids)) FROM (SELECT collect_list(id) AS ids, last(id) AS latest"
                                + " FROM (SELECT id FROM range(700000) LIMIT 600000) GROUP BY id % 50000)"))
                .containsExactly("50000");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Sort|SELECT * FROM t ORDER BY s",
                "Aggregate|SELECT s, id, count(*) FROM t GROUP BY ALL",
                "HashJoin|SELECT a.s, b.s FROM t a JOIN t b USING (id)",
                "Window|SELECT s, rank() OVER (PARTITION BY k ORDER BY id) FROM t"
            })
    void spillsOnlyPastTheBudget(String operator, String sql) {
        assertThat(Answers.rows(spilling, "EXPLAIN ANALYZE " + sql))
                .anyMatch(line -> line.contains(operator) && line.contains("spilled"));
        assertThat(Answers.rows(inMemory, "EXPLAIN ANALYZE " + sql)).noneMatch(line -> line.contains("spilled"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM range(100) a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.id = a.id AND b.k > a.id)",
                "SELECT s FROM (SELECT s, row_number() OVER (PARTITION BY small ORDER BY k) AS r FROM t) WHERE r = 1"
            })
    void rowsThatCannotMatterAreNotHeld(String sql) {
        assertThat(Answers.rows(spilling, "EXPLAIN ANALYZE " + sql)).noneMatch(line -> line.contains("spilled"));
    }

    @Test
    void aRandomValueIsDrawnOnceForAllOfASubquerysRows() {
        assertThat(Answers.rows(inMemory, """
                SELECT count(*) FROM range(150)
                WHERE (rand() * 100)::BIGINT IN (SELECT id FROM range(1000)) AND (rand() * 100)::BIGINT NOT IN (SELECT id FROM range(100, 200))""")).containsExactly("150");
    }

    @Test
    void objectsThatDuckDbLeftUnsortedAreRead(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("mixed.parquet");
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("""
                    COPY (SELECT j::JSON::VARIANT AS v FROM (VALUES ('{"a":1}'), ('{"a":2}'), ('{"a":3}'), ('{"a":{"z":1,"b":2}}')) t(j))
                    TO '""" + file + "'");
        }
        assertThat(Answers.rows(
                        inMemory, "SELECT e.key, e.value FROM parquet.`" + file + "`, LATERAL variant_explode(v:a) e"))
                .containsExactly("b\t2", "z\t1");
    }

    /** Each NULL here lies over the one long string, and 4,096 copies of that would pass the limit of a vector. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "struct(get(array(s), id::INT))",
                "upper(get(array(s), id::INT))",
                "get(array(struct(s)), id::INT)",
                "array(get(array(struct(s)), id::INT))"
            })
    void whatLiesUnderANullIsNotCopied(String value) {
        assertThat(Answers.rows(
                        inMemory,
                        "SELECT " + value
                                + " FROM (SELECT id, IF(id = 0, repeat('a', 1000000), 'b') AS s FROM range(4096))"))
                .hasSize(4096);
    }

    @Test
    void tiesKeepTheTablesOrderSoPagesDoNotOverlap() {
        List<String> all = Answers.rows(inMemory, "SELECT id FROM t ORDER BY small");
        assertThat(Answers.rows(inMemory, "SELECT id FROM t ORDER BY small LIMIT 100 OFFSET 9000"))
                .isEqualTo(all.subList(9000, 9100));
    }

    @Test
    void aCastBelowAJoinFailsOnlyForRowsThatReachIt() {
        String documents =
                "(SELECT id, parse_json(if(id % 2 = 0, concat('{\"x\":', id, '}'), '{\"x\":\"bad\"}')) AS v FROM range(10))";
        assertThat(Answers.rows(
                        inMemory, "SELECT sum(v:x::int) FROM range(0, 10, 2) a JOIN " + documents + " b USING (id)"))
                .containsExactly("20");
        assertThatThrownBy(() -> Answers.rows(
                        inMemory, "SELECT sum(v:x::int) FROM range(2) a JOIN " + documents + " b USING (id)"))
                .hasMessageContainingAll("INVALID_VARIANT_CAST", "$.x", "\"bad\"", "try_variant_get");
    }

    /** An index computes these values ahead of the conditions that guard them. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.kind = b.kind AND a.kind + b.kind = 0 AND a.text::INT < b.id | 1225
            a.kind = b.kind AND a.kind + b.kind = 0 AND a.id < b.text::INT | 1225
            (a.kind = 0 AND a.text::INT = b.id) OR (a.kind = 1 AND a.text = b.text) | 100
            (b.kind = 0 AND b.text::INT = a.id) OR (b.kind = 1 AND a.text = b.text) | 100
            """)
    void aJoinFailsOnlyForValuesThatItsConditionReaches(String condition, String count) {
        String side = "(SELECT id, id % 2 AS kind, concat(repeat('x', (id % 2)::INT), id) AS text FROM range(100))";
        assertThat(Answers.rows(inMemory, "SELECT count(*) FROM " + side + " a JOIN " + side + " b ON " + condition))
                .containsExactly(count);
    }

    /** Under IF, the same condition is tested on every pair. */
    @Test
    void indexesFindTheMatchesThatTestingEveryPairFinds() {
        List<String> operands =
                List.of("_.small", "_.k % 50", "_.d", "_.d::DECIMAL(30,2)", "_.k / 7", "_.s", "array(_.small, _.k)");
        List<String> operators = List.of("<", "<=", ">", ">=", "=", "<=>");
        List<String> kinds = List.of("INNER", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI");
        Random random = new Random(1);
        Supplier<String> comparison = () -> {
            String operand = operands.get(random.nextInt(operands.size()));
            List<String> sides = random.nextBoolean() ? List.of("a", "b") : List.of("b", "a");
            return random.nextInt(8) == 0
                    ? sides.getFirst() + ".small = 3"
                    : operand.replace("_", sides.getFirst()) + " " + operators.get(random.nextInt(operators.size()))
                            + " " + operand.replace("_", sides.getLast());
        };
        for (int i = 0; i < 400; i++) {
            StringBuilder condition = new StringBuilder("(" + comparison.get());
            for (int more = random.nextInt(4); more > 0; more--) {
                condition
                        .append(List.of(" AND ", " OR ", ") AND (").get(random.nextInt(3)))
                        .append(comparison.get());
            }
            String kind = kinds.get(random.nextInt(kinds.size()));
            String sql = "SELECT count(*), sum(hash(*)) FROM (SELECT * FROM t WHERE id < 120) a " + kind
                    + " JOIN (SELECT * FROM t WHERE id BETWEEN 60 AND 300) b ON ";
            assertThat(Answers.rows(inMemory, sql + condition + ")"))
                    .as("%s JOIN ON %s)", kind, condition)
                    .isEqualTo(Answers.rows(inMemory, sql + "IF(" + condition + "), true, false)"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM range(1000000000000) WHERE id % 7 = 9",
                "SELECT id FROM range(1000000000000) WHERE id < 0",
                "SELECT count(*) FROM t a JOIN t b ON a.id + b.id < 0 JOIN t c ON c.id > a.id + b.id"
            })
    void anEndlessStatementCanBeCancelled(String sql) {
        Cancellation cancellation = new Cancellation();
        CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS).execute(cancellation::cancel);
        assertThatThrownBy(() -> inMemory.execute(sql, List.of(), cancellation).next())
                .hasMessageContaining("OPERATION_CANCELED");
    }
}
