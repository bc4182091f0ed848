package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictFinderTest {
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "-0",
            "12",
            "1.50",
            "1e2",
            "99999999999999999999",
            "\"x\\n\\u00e9\"",
            "'lenient'",
            "\"\"",
            "nul");

    private static String document(Random random, int depth) {
        if (depth == 3 || random.nextInt(4) == 0) {
            return " " + SCALARS.get(random.nextInt(SCALARS.size()));
        }
        boolean isObject = random.nextInt(5) > 0;
        StringJoiner parts = new StringJoiner(",", isObject ? "{" : "[", isObject ? " }" : "]");
        for (int left = random.nextInt(4); left > 0; left--) {
            parts.add((isObject ? List.of("\"a\":", "\"b\" :", "\"\\u0061\":").get(random.nextInt(3)) : "")
                    + document(random, depth + 1));
        }
        return parts.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"$.a", "$.a.b", "$.b.a.a"})
    void answersAsJacksonDoesOrNotAtAll(String text) {
        JsonPath path = JsonPath.parse(text);
        Random random = new Random(7);
        int values = 0;
        for (int i = 0; i < 5000; i++) {
            String json = document(random, 0) + (i % 10 == 0 ? " trailing" : "");
            BytesVector texts = BytesVector.of(json.getBytes(UTF_8));
            BytesBuilder out = new BytesBuilder(1);
            if (new StrictFinder(path.keys()).find(texts, 0, out)) {
                Object found = Values.get(out.build(), 0, STRING);
                assertThat(found).as(json).isEqualTo(JsonStrings.read(texts, 0, (parser, row) -> path.find(parser)));
                values += found == null ? 0 : 1;
            }
        }
        assertThat(values).isGreaterThan(20);
    }
}
