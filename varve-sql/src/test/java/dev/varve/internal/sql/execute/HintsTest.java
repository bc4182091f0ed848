package dev.varve.internal.sql.execute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a join's right side holds lets the scan on its left skip, and never changes an answer. */
class HintsTest {
    private static Session skipping;
    private static Session readingAll;

    @BeforeAll
    static void createTables(@TempDir Path folder) {
        skipping = new Session(folder);
        skipping.execute("CREATE TABLE t (id BIGINT, x DOUBLE, v VARIANT)").close();
        for (int file = 0; file < 4; file++) {
            skipping.execute("""
                    INSERT INTO t SELECT nullif(id, 5), if(id = 7, double('nan'), id / 2),
                      to_variant_object(named_struct('n', nullif(id, 9), 's', concat('k', 100000 + id), 'd', id * 0.25))
                    FROM range(%d, %d)""".formatted(file * 20_000, (file + 1) * 20_000)).close();
        }
        readingAll = new Session(folder);
        readingAll.execute("SET varve.skipping = false").close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM t JOIN VALUES (25000L), (25003L) w(n) ON id = n",
                "SELECT count(*) FROM t WHERE v:n::BIGINT IN (SELECT id FROM range(30000, 31000))",
                "SELECT count(*) FROM t JOIN VALUES ('k170000', 'k170009') w(low, high) ON v:s::STRING BETWEEN low AND high",
                "SELECT count(*) FROM t WHERE v:n::BIGINT > (SELECT max(id) FROM range(80000)) - 10",
                "SELECT count(*) FROM t WHERE id < (SELECT max(id) FROM range(9)) AND exists(array(id), n -> 9 / (n + 1) > 2)",
                "SELECT count(*) FROM range(10, 20) w WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.id = w.id)"
            })
    void rowGroupsWithoutTheKeysAreSkipped(String sql) {
        assertThat(Answers.rows(skipping, "EXPLAIN ANALYZE " + sql))
                .anyMatch(line -> line.contains("row groups: 1 read"));
        assertThat(Answers.rows(skipping, sql)).isEqualTo(Answers.rows(readingAll, sql));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "v:s::STRING LIKE (SELECT 'a\\\\')",
                "id > size(sequence(1, (SELECT 2000000000)))",
                "id > 1 div (SELECT 0)"
            })
    void aConditionThatNoRowReachesDoesNotFail(String condition) {
        assertThat(Answers.rows(skipping, "SELECT count(*) FROM t WHERE id % 2 = 7 AND " + condition))
                .containsExactly("0");
    }

    @Test
    void mergeChangesRowsInTheFilesThatItDoesNotSkip() {
        skipping.execute("CREATE TABLE m AS SELECT id, 0 AS n FROM range(20000)")
                .close();
        skipping.execute("INSERT INTO m SELECT id, 0 FROM range(20000, 40000)").close();
        skipping.execute("""
                MERGE INTO m USING range(39998, 40002) s ON m.id = s.id
                WHEN MATCHED THEN UPDATE SET n = 1 WHEN NOT MATCHED THEN INSERT VALUES (s.id, 2)""").close();
        assertThat(Answers.rows(readingAll, "SELECT n, count(*), min(id) FROM m GROUP BY n ORDER BY n"))
                .containsExactly("0\t39998\t0", "1\t2\t39998", "2\t2\t40000");
    }

    @Test
    void skippingChangesNoAnswer() {
        List<String> operands =
                List.of("_.id", "_.x", "_.v:n::BIGINT", "_.v:s::STRING", "_.v:d::DECIMAL(9,2)", "_.v:n::INT + 1");
        List<String> operators = List.of("=", "=", "<=>", "<", ">=");
        List<String> shapes = List.of(
                "t a JOIN W b ON C",
                "t a LEFT JOIN W b ON C",
                "t a RIGHT JOIN W b ON C",
                "t a FULL JOIN W b ON C WHERE a.id IS NULL OR a.id > 79990",
                "t a ANTI JOIN W b ON C",
                "W a ANTI JOIN t b ON C",
                "t a SEMI JOIN W b ON C",
                "t a LEFT JOIN W c ON a.id = c.id SEMI JOIN W b ON C",
                "t a RIGHT JOIN W c ON a.id = c.id JOIN W b ON C",
                "t a LEFT JOIN (SELECT * FROM W ORDER BY x LIMIT 1) b ON true WHERE NOT (C)");
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            String operand = operands.get(random.nextInt(operands.size()));
            String operator = operators.get(random.nextInt(operators.size()));
            int first = random.nextBoolean() ? random.nextInt(8) : random.nextInt(80_000);
            int count =
                    random.nextInt(operator.contains("=") && !operator.equals(">=") && random.nextBoolean() ? 200 : 6);
            String few = "(SELECT * FROM t WHERE x * 2 BETWEEN " + first + " AND " + (first + count) + " OR id = "
                    + first + " LIMIT 999)";
            String condition = operand.replace("_", "a") + " " + operator + " " + operand.replace("_", "b");
            String sql = "SELECT count(*), sum(a.id) FROM "
                    + shapes.get(random.nextInt(shapes.size()))
                            .replaceAll("\\bC\\b", condition)
                            .replaceAll("\\bW\\b", few);
            assertThat(Answers.rows(skipping, sql)).as(sql).isEqualTo(Answers.rows(readingAll, sql));
        }
    }
}
