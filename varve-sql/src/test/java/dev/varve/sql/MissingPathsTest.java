package dev.varve.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MissingPathsTest extends WarehouseFixture {
    @BeforeEach
    void fill() {
        add(IntStream.range(0, 20_000)
                .mapToObj(i -> "{\"user\":{\"name\":\"n\"},\"session\":{\"duration.sec\":1},\"tags\":[\"a\"]"
                        + (i == 19_999 ? ",\"rare\":null}" : "}")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT data:session:duration_sec FROM t                        | data:session:['duration.sec']
            SELECT count(*) FROM t WHERE data:User IS NOT NULL             | data:user
            SELECT variant_get(data, '$.name', 'string') FROM t            | data:user.name
            SELECT u:nmae FROM (SELECT data:user AS u FROM t)              | data:user.name
            SELECT 1 WHERE EXISTS (SELECT 1 FROM t WHERE data:tag[0]::INT = 1) | data:tags
            CREATE TABLE u AS SELECT data:usr FROM t                       | data:user
            """)
    void suggestsTheRealPath(String sql, String suggestion) {
        assertThat(warnings(sql)).singleElement().asString().contains("Did you mean " + suggestion);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT data:rare FROM t LIMIT 1",
                "SELECT data:rare::INT FROM t WHERE data:user.name::STRING = 'other'",
                "SELECT data:tags[0], data:user FROM t",
                "SELECT v:a FROM (SELECT data AS v FROM t UNION ALL SELECT parse_json('{\"a\":1}'))",
                "SELECT coalesce(data:user.x, data):tags FROM t VERSION AS OF 0"
            })
    void saysNothingOfAPathThatSomeRowHas(String sql) {
        assertThat(warnings(sql)).isEmpty();
    }
}
