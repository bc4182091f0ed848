package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictFinderTest {
    @ParameterizedTest
    @ValueSource(strings = {"$.a", "$.a.b", "$.b.a.a", "$[0]", "$.a[1]", "$[1].a"})
    void answersAsJacksonDoesOrNotAtAll(String text) {
        JsonPath path = JsonPath.parse(text);
        Random random = new Random(7);
        int values = 0;
        for (int i = 0; i < 5000; i++) {
            String json = RandomJson.document(random, 0) + (i % 10 == 0 ? " trailing" : "");
            BytesVector texts = BytesVector.of(json.getBytes(UTF_8));
            BytesBuilder out = new BytesBuilder(1);
            if (new StrictFinder(path.plainSteps()).find(texts, 0, out)) {
                Object found = Values.get(out.build(), 0, STRING);
                assertThat(found).as(json).isEqualTo(JsonStrings.read(texts, 0, (parser, row) -> path.find(parser)));
                values += found == null ? 0 : 1;
            }
        }
        assertThat(values).isGreaterThan(20);
    }
}
