package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LetterCaseTest {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyCharacterChangesAsInAString(boolean upper) {
        List<String> texts = IntStream.range(0, 0x20000)
                .filter(point -> Character.getType(point) != Character.SURROGATE)
                .mapToObj(point ->
                        "aZ@[`{xY".substring(point % 9) + Character.toString(point) + "Éé ß".substring(0, point % 5))
                .toList();
        BytesVector changed =
                new LetterCase(upper).change(Values.vector(STRING, texts).asBytes());
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.get(row);
            assertThat(changed.string(row))
                    .isEqualTo(upper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT));
        }
    }
}
