package dev.varve.internal.sql.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The central property: how a variant column is stored never changes an answer. */
class LayoutTest {
    private static final String WRONG_SCHEMA =
            "$.n STRING, $.d BIGINT, $.s DECIMAL(9,1), $.b DOUBLE, $.o[*] BIGINT, $.l.n BOOLEAN,"
                    + " $.k[*] STRING, $.m.x DATE, $.none BIGINT, $.t TIMESTAMP";

    private static final List<String> LAYOUTS = List.of(
            "'varve.shredding.enabled' = 'true'",
            "'varve.shredding.maxColumns' = '0', 'varve.shredding.pin' = '" + WRONG_SCHEMA + "'",
            "'varve.shredding.maxColumns' = '4', 'varve.shredding.pin' = '$.d DECIMAL(12,2), $.l[*].n BIGINT'");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void everyLayoutGivesTheUnshreddedAnswer(int seed) throws IOException {
        int rowsPerFile = seed == 4 ? 2500 : 70;
        Session unshredded = table("'delta.enableVariantShredding' = 'false'", seed, rowsPerFile);
        unshredded.execute("SET varve.skipping = false").close();
        List<Session> others = new ArrayList<>();
        for (String layout : LAYOUTS) {
            others.add(table(layout, seed, rowsPerFile));
        }
        RandomQueries queries = new RandomQueries(seed);
        int answered = 0;
        int count = Integer.getInteger("varve.queries", 300) / (seed == 4 ? 8 : 1);
        for (int i = 0; i < count; i++) {
            String sql = queries.next();
            List<String> expected = Answers.of(unshredded, sql);
            answered += expected.getFirst().startsWith("error") ? 0 : 1;
            for (int layout = 0; layout < others.size(); layout++) {
                assertThat(Answers.of(others.get(layout), sql))
                        .as("%s with %s", sql, LAYOUTS.get(layout))
                        .isEqualTo(expected);
            }
        }
        assertThat(answered).isGreaterThan(count * 3 / 4);
    }

    private Session table(String properties, int seed, int rowsPerFile) throws IOException {
        Session session = new Session(Files.createTempDirectory(folder, "layout"));
        session.execute("CREATE TABLE t (id INT, g STRING, v VARIANT) TBLPROPERTIES (" + properties + ")")
                .close();
        RandomData data = new RandomData(seed);
        for (int file = 0; file < 3; file++) {
            session.execute("INSERT INTO t " + data.rows(file * rowsPerFile, rowsPerFile))
                    .close();
        }
        return session;
    }
}
