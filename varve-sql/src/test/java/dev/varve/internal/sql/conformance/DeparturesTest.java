package dev.varve.internal.sql.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.sql.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Spark loses data silently, Varve does not follow it. One test for each row of the table in docs/sql.md. */
class DeparturesTest {
    @TempDir
    Path folder;

    private Session session;

    @BeforeEach
    void connect() {
        session = new Session(folder.resolve("warehouse"));
    }

    private String value(String sql) {
        return String.join("\n", Answers.rows(session, sql));
    }

    @Test
    void aSecondDocumentIsAnErrorInAStringAndARowInAFile() throws IOException {
        assertThatThrownBy(() -> value("SELECT parse_json('{\"a\":1}{\"b\":2}')"))
                .hasMessageContaining("MALFORMED_RECORD_IN_PARSING");
        Path file = Files.writeString(folder.resolve("two.json"), "{\"a\":1}{\"b\":2}");
        assertThat(value("SELECT * FROM read_json('" + file + "')")).isEqualTo("{\"a\":1}\n{\"b\":2}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e400", "-1e400", "1e-400"})
    void aNumberOutOfRangeIsAnError(String number) {
        assertThatThrownBy(() -> value("SELECT parse_json('" + number + "')"))
                .hasMessageContaining("MALFORMED_RECORD_IN_PARSING");
    }

    @Test
    void moreThan38DigitsInRangeAreTheNearestDouble() {
        assertThat(value("SELECT parse_json('" + "1".repeat(40) + "')")).isEqualTo("1.1111111111111112E39");
    }

    @Test
    void aBadRecordFailsTheLoadAndCommitsNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("bad.jsonl"), "{\"a\":1}\n{\"a\":x}\n");
        value("CREATE TABLE t (data VARIANT)");
        assertThatThrownBy(() -> value("COPY INTO t FROM '" + file + "' FILEFORMAT = JSON"))
                .hasMessageContainingAll("bad.jsonl", "line 2", "column 6");
        assertThat(value("SELECT count(*) FROM t")).isEqualTo("0");
    }

    @Test
    void xmlCodesStayText() {
        assertThat(value("SELECT from_xml('<r><c>0072</c><p>4,25</p></r>', 'variant')"))
                .isEqualTo("{\"c\":\"0072\",\"p\":\"4,25\"}");
    }

    @Test
    void anXmlFieldThatDoesNotFitLeavesTheOthers() {
        assertThat(value("SELECT from_xml('<r><id>x</id><n>2</n></r>', 'id INT, n INT')"))
                .isEqualTo("{\"id\":null,\"n\":2}");
    }

    @Test
    void keysThatDifferByCaseStayApart() {
        assertThat(value("SELECT schema_of_variant(parse_json('[{\"a\":1},{\"A\":true}]'))"))
                .isEqualTo("ARRAY<OBJECT<A: BOOLEAN, a: BIGINT>>");
        assertThat(value(
                        "SELECT schema_of_variant_agg(parse_json(s)) FROM VALUES ('{\"a\":1}'), ('{\"A\":true}') t(s)"))
                .isEqualTo("OBJECT<A: BOOLEAN, a: BIGINT>");
        assertThat(value("SELECT from_xml('<r><a>1</a><A>2</A></r>', 'variant')"))
                .isEqualTo("{\"A\":2,\"a\":1}");
    }

    @Test
    void aKeyInBackticksIsOneKey() {
        assertThat(value("SELECT parse_json('{\"a.b\":1,\"a\":{\"b\":2}}'):`a.b`"))
                .isEqualTo("1");
    }

    @Test
    void aStringIsNotInsertedIntoAVariantColumn() {
        value("CREATE TABLE t (v VARIANT)");
        assertThatThrownBy(() -> value("INSERT INTO t VALUES ('{\"a\":1}')")).hasMessageContaining("parse_json");
    }

    @Test
    void integersAmongDecimalsStayIntegers() {
        value(
                "CREATE TABLE t AS SELECT id, parse_json(concat('{\"p\":', id, if(id % 10 = 0, '', '.5'), '}')) AS v FROM range(1000)");
        assertThat(value("SELECT DISTINCT schema_of_variant(v:p) FROM t WHERE id % 10 = 0"))
                .isEqualTo("BIGINT");
    }

    @Test
    void aLeftLateralJoinKeepsRowsWithNothingToExplode() {
        assertThat(value("SELECT v, pos FROM (SELECT parse_json('[]') AS v) LEFT JOIN LATERAL variant_explode(v) e"))
                .isEqualTo("[]\tNULL");
    }
}
