package dev.varve.internal.sql.execute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A join that is read only for each row's latest or next match gives no others, and the answer stays the same. */
class AsOfJoinTest {
    private static final String TOLD = ".*Join .* (greatest|least) \\d+.*";

    private static Session session;

    @BeforeAll
    static void createTable(@TempDir Path folder) {
        session = new Session(folder);
        session.execute("""
                CREATE TABLE t AS SELECT id, nullif(id % 41, 3) AS who, nullif(id * 7919 % 101, 5) AS n,
                  element_at(array(-0.0D, 0.0D, double('nan'), NULL, id % 7 - 3.5D), (id * 31 % 5 + 1)::INT) AS x,
                  to_variant_object(named_struct('s', concat('k', nullif(id * 13 % 89, 7)), 'ts', id)) AS v
                FROM range(6000)""").close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (SELECT n FROM t b WHERE b.who = a.who AND b.id < a.id ORDER BY b.id DESC LIMIT 1) FROM t a",
                "SELECT (SELECT min(b.v:ts::INT) FROM t b WHERE b.who = a.who AND b.v:ts::INT > a.v:ts::INT) FROM t a",
                "SELECT c.n FROM t a, LATERAL (SELECT * FROM t b WHERE b.who = a.who AND b.id < a.id ORDER BY id LIMIT 1) c",
                "SELECT a.id, max_by(b.n, b.id) FROM t a JOIN t b ON a.who = b.who AND b.id BETWEEN a.id - 999 AND a.id GROUP BY 1",
                "SELECT * FROM (SELECT b.n, row_number() OVER (PARTITION BY a.id ORDER BY b.id DESC) AS r"
                        + " FROM t a LEFT JOIN t b ON b.id <= a.id) WHERE r = 1"
            })
    void eachSpellingJoinsOneRowToEach(String sql) {
        assertThat(Answers.rows(session, "EXPLAIN ANALYZE " + sql))
                .filteredOn(line -> line.matches(TOLD))
                .singleElement()
                .asString()
                .containsPattern("\\(rows [56],\\d{3},");
    }

    @Test
    void aValueThatNoMatchHasDoesNotFail() {
        String side = "(SELECT id, id % 2 AS kind, concat(repeat('x', (id % 2)::INT), id) AS text FROM range(100))";
        assertThat(Answers.rows(
                        session,
                        "SELECT sum(m) FROM (SELECT max(b.text::INT) AS m FROM (SELECT id, 0L AS kind FROM range(1, 9)) a JOIN "
                                + side + " b ON a.kind + a.id - a.id = b.kind AND b.text::INT < a.id GROUP BY a.id)"))
                .containsExactly("24");
    }

    @Test
    void aSideThatMayKeepEitherZeroIsNotReadTwice() {
        String sql =
                "EXPLAIN SELECT a.k, max(b.id) FROM (SELECT DISTINCT id %% 30 AS k, array(%s) AS x FROM range(150)) a"
                        + " JOIN range(60000) b ON a.x::STRING = b.id::STRING AND b.id > a.k GROUP BY 1";
        assertThat(Answers.rows(session, sql.formatted("id")))
                .filteredOn(line -> line.contains("SEMI"))
                .hasSize(1);
        assertThat(Answers.rows(session, sql.formatted("id * -0.0D"))).noneMatch(line -> line.contains("SEMI"));
    }

    /** Under IF, the same inequalities are tested on every pair. */
    @Test
    void answersAreThoseOfTestingEveryPair() {
        Random random = new Random(1);
        int told = 0;
        for (int i = 0; i < 300; i++) {
            String value = pick(random, "_.n", "_.x", "_.v:s::STRING", "_.n::DECIMAL(30,2)", "_.id");
            String bounds = bound(random, value, "_.id % 2 = 0");
            while (random.nextInt(3) == 0) {
                bounds += " AND " + bound(random, value, "_.id % 3 = 0");
            }
            bounds += random.nextInt(8) == 0 ? pick(random, " AND a.n <> b.n", " AND a.id < b.id") : "";
            UnaryOperator<String> query = query(random, value.replace("_", "b"));
            String sql = query.apply(bounds);
            assertThat(Answers.rows(session, sql))
                    .as(sql)
                    .isEqualTo(Answers.rows(session, query.apply("IF(" + bounds + ", true, false)")));
            told += Answers.rows(session, "EXPLAIN " + sql).stream().anyMatch(line -> line.matches(TOLD)) ? 1 : 0;
        }
        assertThat(told).isBetween(100, 250);
    }

    private static String bound(Random random, String value, String test) {
        String own = value.replace("_", "a");
        String limit = pick(random, own, own, "IF(" + test.replace("_", "a") + ", " + own + ", NULL)");
        String other = value.equals("_.n") && random.nextBoolean() ? limit + " - 20" : limit;
        return value.replace("_", "b") + pick(random, " < ", " <= ", " > ", " >= ") + other;
    }

    private static UnaryOperator<String> query(Random random, String value) {
        String from = " FROM (SELECT * FROM t WHERE id < 150) a "
                + pick(random, "INNER", "LEFT", "INNER", "LEFT", "RIGHT", "FULL")
                + pick(
                        random,
                        " JOIN t b ON a.who = b.who",
                        " JOIN (SELECT * FROM t WHERE id < 300) b ON true",
                        " JOIN (SELECT * FROM t WHERE id < 300) b ON a.who <=> b.who")
                + " AND ";
        String group = pick(random, "a.id", "a.id", "a.who % 4", "a.id, b.id % 2");
        String order = value + pick(random, "", " DESC", " DESC NULLS FIRST", " NULLS LAST");
        String ranking = pick(
                random,
                "rank() OVER (PARTITION BY %s ORDER BY %s)",
                "row_number() OVER (PARTITION BY %s ORDER BY %s, b.id, a.id)");
        String extremes = pick(random, "max(#)", "min(#)", "min_by(#, #), min(#)", "max(#), min(#)")
                .replace("#", value);
        boolean ranks = random.nextBoolean();
        String select =
                ranks ? "a.id AS i, b.id AS j, " + ranking.formatted(group, order) + " AS r" : group + ", " + extremes;
        String end = ranks ? ") WHERE r <= " + (1 + random.nextInt(3)) : " GROUP BY ALL)";
        return bounds -> "SELECT count(*), sum(hash(*)) FROM (SELECT " + select + from + bounds + end;
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
