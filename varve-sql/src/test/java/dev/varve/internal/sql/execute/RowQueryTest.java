package dev.varve.internal.sql.execute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.conformance.RandomData;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A subquery over its own row's arrays and objects runs without a join, and gives what the join would. */
class RowQueryTest {
    private static Session session;

    @BeforeAll
    static void createTable(@TempDir Path folder) {
        session = new Session(folder);
        session.execute("CREATE TABLE t AS " + new RandomData(1).rows(0, 4500)).close();
    }

    /** In place of the condition #, a subquery that reads a table forces the join. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, (SELECT count(*) FROM variant_explode(@) WHERE #) FROM t",
                "SELECT id, (SELECT sum(try_cast(value AS INT) + id) FROM variant_explode(@) WHERE pos > 0 AND #) FROM t",
                "SELECT id, (SELECT count(DISTINCT value:s::STRING) + count(DISTINCT key) + max(pos) FROM variant_explode(@) WHERE #) FROM t",
                "SELECT id, (SELECT value FROM variant_explode(@) WHERE pos = 1 AND #):n FROM t",
                "SELECT id, (SELECT value FROM variant_explode(@) WHERE #) FROM t",
                "SELECT id, (SELECT value FROM variant_explode(@) WHERE # ORDER BY value::STRING DESC, pos LIMIT 1 OFFSET 1) FROM t",
                "SELECT id, (SELECT max(n) FROM (SELECT count(*) AS n FROM variant_explode(@) WHERE # GROUP BY schema_of_variant(value))) FROM t",
                "SELECT id FROM t WHERE EXISTS (SELECT 1 FROM variant_explode(@) WHERE value::STRING = v:s::STRING AND #)",
                "SELECT id FROM t WHERE id % 2 = 0 AND NOT EXISTS (SELECT 1 FROM variant_explode(@) WHERE value:n IS NULL AND #)",
                "SELECT id FROM t WHERE g = 'g1' OR id % 5 IN (SELECT try_cast(value AS INT) FROM variant_explode(@) WHERE #)",
                "SELECT id FROM t WHERE nullif(id % 5, 4) NOT IN (SELECT try_cast(value AS INT) FROM variant_explode(@) WHERE #)",
                "SELECT id, (SELECT count(y.value:n) FROM variant_explode(@) x, LATERAL variant_explode(x.value) y WHERE x.pos <> y.pos AND #) FROM t",
                "SELECT id, (SELECT sum((SELECT count(*) FROM variant_explode(x.value) WHERE pos <= id % 3)) FROM variant_explode(@) x WHERE #) FROM t",
                "SELECT t.id, x.* FROM t, LATERAL (SELECT id, key, value FROM variant_explode(@) WHERE pos % 2 = 0 AND #) x",
                "SELECT t.id, x.* FROM t LEFT JOIN LATERAL (SELECT t.id, g, value FROM variant_explode(@) WHERE #) x ON x.value:s::STRING < t.g",
                "SELECT id, x.* FROM t LEFT JOIN LATERAL variant_explode(@) x ON pos = id % 3 AND #",
                "SELECT id, x.* FROM t JOIN LATERAL (SELECT min(pos) AS p, max_by(value, pos) FROM variant_explode(@) WHERE #) x ON p < id % 2",
                "SELECT id, x.* FROM t, LATERAL (SELECT key, pos % 2 AS p, count(*) FROM variant_explode(@) WHERE # GROUP BY CUBE (key, p)) x",
                "SELECT id, n FROM t, LATERAL (SELECT count(*) AS n, sum(value::INT) AS unused FROM variant_explode(@) WHERE #)",
                "SELECT a.id, (SELECT count(*) FROM variant_explode(@) WHERE pos < b.id % 4 AND #) FROM t a JOIN range(900) b ON a.id = b.id * 3",
                "SELECT g, sum((SELECT count(*) FROM variant_explode(@) WHERE #)) FROM t GROUP BY g"
            })
    void answersAreThoseOfTheJoin(String template) {
        for (String variant : List.of("v", "v:l", "v:k", "v:o", "v:m")) {
            String sql = template.replace("@", variant).replace("#", "true");
            String joined = template.replace("@", variant).replace("#", "(SELECT count(*) FROM range(1)) = 1");
            assertThat(Answers.rows(session, "EXPLAIN " + sql)).anyMatch(line -> line.contains("subquery of"));
            assertThat(Answers.of(session, sql)).as(sql).isEqualTo(Answers.of(session, joined));
        }
    }

    @Test
    void aCastFailsOnlyForARowThatReachesIt() {
        String from = " FROM (SELECT id, parse_json(if(id = 2, '[\"x\"]', '[1,2]')) AS v FROM range(4))";
        String sum = "(SELECT sum(value::INT) FROM variant_explode(v))";
        assertThat(Answers.rows(session, "SELECT sum(" + sum + ")" + from + " WHERE id <> 2"))
                .containsExactly("9");
        assertThat(Answers.rows(
                        session, "SELECT count(*)" + from + " a JOIN range(2) b USING (id) WHERE " + sum + " = 3"))
                .containsExactly("2");
        assertThat(Answers.of(session, "SELECT " + sum + from)).containsExactly("error INVALID_VARIANT_CAST");
    }

    /** Each is more than one run may hold. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, count(*), sum(y) FROM range(300), LATERAL (SELECT x * id AS y FROM explode(sequence(id, 4000)) e(x) WHERE #) GROUP BY id",
                "SELECT id, (SELECT x::VARIANT AS w FROM explode(sequence(1, 10 * id + 1)) e(x) WHERE # ORDER BY x % 97 DESC, x LIMIT 1) FROM range(500)",
                "SELECT id FROM range(400) WHERE EXISTS (SELECT x FROM explode(sequence(id, 4000)) e(x) WHERE # GROUP BY x ORDER BY x LIMIT 1 OFFSET 3700)",
                "SELECT id, (SELECT count(DISTINCT x + id) FROM explode(sequence(1, if(id % 100 = 7, 500000, 2))) e(x) WHERE #) FROM range(300)"
            })
    void manyInnerRowsRunInSlices(String template) {
        assertThat(Answers.of(session, template.replace("#", "true")))
                .hasSizeGreaterThan(1)
                .isEqualTo(Answers.of(session, template.replace("#", "(SELECT count(*) FROM range(1)) = 1")));
    }

    @Test
    void equalRowsShareTheirResult() {
        String from =
                " FROM (SELECT id % 3 AS n, id % 2 * 0.5D AS half FROM range(600)), (SELECT collect_list(id) AS l FROM range(5))";
        assertThat(Answers.rows(session, "SELECT sum((SELECT sum(col * half) FROM explode(l) WHERE col > n))" + from))
                .containsExactly("1300.0");
        assertThat(Answers.rows(
                        session,
                        "SELECT count(*), sum(x)" + from
                                + ", LATERAL (SELECT col + n AS x FROM explode(l) WHERE col > n)"))
                .containsExactly("1800\t6600");
    }

    @Test
    void aLongFoldOfVariantsDoesNotNestViews() {
        assertThat(
                        Answers.rows(
                                session,
                                "SELECT size(aggregate(sequence(1, 3000), array(v), (all, x) -> array_append(all, x::VARIANT))),"
                                        + " aggregate(sequence(1, 9000), v, (last, x) -> if(x % 2 = id, x::VARIANT, last))::INT FROM t WHERE id < 2"))
                .containsExactly("3001\t9000", "3001\t8999");
    }

    @Test
    void equalRowsDrawTheirOwnRandomValues() {
        assertThat(Answers.rows(
                        session,
                        "SELECT count(DISTINCT (SELECT col FROM explode(a) ORDER BY rand() LIMIT 1))"
                                + " FROM (SELECT array(1, 2, id div 999) AS a FROM range(500))"))
                .containsExactly("3");
    }
}
