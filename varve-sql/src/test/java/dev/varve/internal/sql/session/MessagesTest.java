package dev.varve.internal.sql.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.sql.conformance.Answers;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Errors say where, why and the way out, and plans say what is read. */
class MessagesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "SELECT 1 +* FROM t WHERE|PARSE_SYNTAX_ERROR|line 1, column 25",
                "SELECT 'open|PARSE_SYNTAX_ERROR|never closed",
                "SELECT dta FROM t|UNRESOLVED_COLUMN|Did you mean `data`? (line 1, column 8)",
                "SELECT * FROM tt|TABLE_OR_VIEW_NOT_FOUND|Did you mean `t`?",
                "SELECT varient_get(data, '$') FROM t|UNRESOLVED_ROUTINE|Did you mean `variant_get`",
                "SELECT regexp_like_not(1), 2|UNRESOLVED_ROUTINE|There is no function",
                "SELECT to_protobuf(1)|UNRESOLVED_ROUTINE|Spark has a function `to_protobuf`, but Varve does not. Did you mean",
                "SELECT 1 FROM t WHERE data:a = 1|DATATYPE_MISMATCH|data:a::INT",
                "SELECT count(*) FROM t GROUP BY data:a|GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE|data:a::STRING",
                "SELECT data:b::INT FROM t|INVALID_VARIANT_CAST|\"x\" at $.b cannot be cast to INT. Use try_variant_get",
                "SELECT data.a FROM t|INVALID_EXTRACT_BASE_FIELD_TYPE|with a colon",
                "SELECT explode(array(1)) e, sum(e) FROM t|UNRESOLVED_COLUMN|move it to FROM",
                "SELECT * FROM range(1) UNPIVOT (v FOR n IN (sum(id)))|UNSUPPORTED_EXPR_FOR_OPERATOR|UNPIVOT",
                "SELECT transform(array(1), x -> sum(x) OVER ())|MISSING_ATTRIBUTES|Explode the array first",
                "SELECT array_sort(transform(sequence(1, 300), x -> x * 7919 % 5), (a, b) -> if(a < b, -1, 1))|INVALID_PARAMETER_VALUE|Give 0",
                "SELECT * FROM range(3, step => 2)|WRONG_NUM_ARGS|range([start,] end[, step])",
                "COPY t TO 'target/t.parquet.gz'|INVALID_OPTIONS|take .gz off",
                "SET spark.sql.ansi.enabled = false|INVALID_CONF_VALUE|only with true"
            })
    void anErrorNamesTheWayOut(String sql, String condition, String words) {
        assertThatThrownBy(() -> Answers.rows(withTable(), sql))
                .hasMessageStartingWith("[" + condition)
                .hasMessageContaining(words);
    }

    @Test
    void absurdNestingIsRefused() {
        Session session = new Session(folder);
        for (String sql : List.of(
                "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000),
                "SELECT " + "NOT ".repeat(200_000) + "true")) {
            assertThatThrownBy(() -> session.execute(sql)).hasMessageStartingWith("[FAILED_TO_PARSE_TOO_COMPLEX]");
        }
    }

    @Test
    void aliasesThatDoubleAtEachStepAreRefused() {
        StringBuilder sql = new StringBuilder("SELECT id AS a0");
        for (int i = 0; i < 60; i++) {
            sql.append(", a" + i + " | a" + i + " AS a" + (i + 1));
        }
        assertThatThrownBy(() -> new Session(folder).execute(sql + " FROM range(2)"))
                .hasMessageStartingWith("[FAILED_TO_PARSE_TOO_COMPLEX]");
    }

    /** Without sharing, each of these plans would have 2^40 operators. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM $ WHERE id NOT IN (SELECT id + 49 FROM $)",
                "SELECT id FROM range(50) WHERE id NOT IN (SELECT id + 49 FROM $)",
                "SELECT a.id FROM $ a JOIN $ b ON a.id = b.id AND a.id < 49",
                "SELECT id FROM $ WHERE id < 30 UNION SELECT id FROM $ WHERE id < 49"
            })
    void namedQueriesCanEachUseTheLastSeveralTimes(String step) {
        StringBuilder sql = new StringBuilder("WITH c0 AS (SELECT id FROM range(50))");
        for (int i = 0; i < 40; i++) {
            sql.append(", c" + (i + 1) + " AS (" + step.replace("$", "c" + i) + ")");
        }
        try (Result result = new Session(folder).execute(sql + " SELECT count(*) FROM c40")) {
            assertThat(result.text(result.next(), 0, 0)).isEqualTo("49");
        }
    }

    @Test
    void longChainsAreNotNesting() {
        Session session = new Session(folder);
        String either = IntStream.range(0, 3000).mapToObj(i -> "id = " + 2 * i).collect(Collectors.joining(" OR "));
        assertThat(Answers.rows(session, "SELECT count(*) FROM range(10) WHERE " + either))
                .containsExactly("5");
        assertThat(Answers.rows(session, "SELECT count(*) FROM (SELECT 1" + " UNION ALL SELECT 1".repeat(2000) + ")"))
                .containsExactly("2001");
    }

    @Test
    void explainShowsPathsAndPushedFiltersThroughAView() {
        Session session = withTable();
        session.execute("CREATE VIEW inner_part AS SELECT data:o AS o, data:a::INT AS a FROM t")
                .close();
        String query = "SELECT o:n::BIGINT FROM inner_part WHERE a > 0";
        assertThat(String.join("\n", Answers.rows(session, "EXPLAIN " + query)))
                .contains(
                        "Scan default.t", "columns: [data]", "data:o.n::BIGINT", "pushed filters: [(data:a::INT > 0)]");
        assertThat(String.join("\n", Answers.rows(session, "EXPLAIN ANALYZE " + query)))
                .contains(
                        "(rows 1,",
                        "files: 1 read, 0 skipped",
                        "row groups:",
                        "pages:",
                        "bytes:",
                        "$.o.n: typed column");
    }

    private Session withTable() {
        Session session = new Session(folder);
        session.execute("CREATE TABLE t AS SELECT parse_json('{\"a\":1,\"b\":\"x\",\"o\":{\"n\":2}}') AS data")
                .close();
        return session;
    }
}
