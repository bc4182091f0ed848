package dev.varve.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query on a JSON file encodes only the paths that it reads. */
class FileQueryTest extends WarehouseFixture {
    private static final String DOCUMENTS = """
            {"id": 1, "user": {"name": "a", "age": 30}, "items": [{"sku": "x"}, {"sku": "y"}], "next": 2}
            {"id": 2, "user": "b", "items": [], "next": 1}
            {"id": 3, "user": {"name": "c", "tags": {"k": 1}}}
            [4]
            null
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM t",
                "SELECT count(data), count(data:user.name) FROM t",
                "SELECT data:user.name, data:user, data:items[1].sku, data:[0] FROM t",
                "SELECT data FROM t WHERE data:id::INT = 3",
                "SELECT u:age, u:tags.k FROM (SELECT data:user AS u FROM t WHERE data:id::INT > 0)",
                "SELECT data:id, value:sku FROM t, LATERAL variant_explode(data:items)",
                "SELECT variant_get(data, p) FROM t, VALUES ('$.id'), ('$.user.age') AS v(p)",
                "SELECT a.data:user, b.data:items FROM t a JOIN t b ON a.data:next::INT = b.data:id::INT",
                "WITH w AS (SELECT data, rand() AS r FROM t) SELECT data:id FROM w UNION ALL SELECT data:next FROM w",
                "SELECT d:user.name FROM (SELECT data AS d FROM t UNION ALL SELECT data FROM t)",
                "SELECT s.d:id FROM (SELECT struct(data AS d) AS s FROM t)",
                "SELECT (try_variant_get(data, '$.user', 'STRUCT<name: STRING, age: INT>')).age FROM t",
                "SELECT s.tags:k FROM (SELECT try_cast(data:user AS STRUCT<tags: VARIANT>) AS s FROM t)",
                "SELECT r.id, r.user.name FROM (SELECT try_cast(data AS STRUCT<id: INT, user: STRUCT<name: STRING>>) AS r FROM t)",
                "SELECT (data:items::ARRAY<STRUCT<sku: STRING>>).sku FROM t",
                "SELECT transform(array(1), x -> data:user.age::INT + x) FROM t",
                "SELECT data:user FROM t ORDER BY data:id::INT DESC LIMIT 2",
                "SELECT data:id FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.data:next::INT < a.data:id::INT)"
            })
    void answersAsATableDoes(String query) throws IOException {
        add(DOCUMENTS.lines());
        String onFile = query.replaceAll("\\bt\\b", "read_json('" + write("in.json", DOCUMENTS) + "')");
        assertThat(rows(onFile)).isNotEmpty().containsExactlyInAnyOrderElementsOf(rows(query));
    }

    @Test
    void findsFaultsInWhatItDoesNotRead() throws IOException {
        String query = "SELECT data:id FROM read_json('"
                + write("in.json", "{\"id\":1}\n{\"id\":2,\"a\":{\"b\":1,\"b\":2}}") + "')";
        assertThatThrownBy(() -> rows(query)).hasMessageContainingAll("line 2", "\"b\" twice");
    }
}
