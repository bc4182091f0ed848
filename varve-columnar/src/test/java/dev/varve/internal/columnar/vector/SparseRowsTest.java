package dev.varve.internal.columnar.vector;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SparseRowsTest {
    @Test
    void findsExactlyThePresentRowsOrDeclines() {
        Random random = new Random(2);
        Vector entries = Values.vector(BIGINT, Arrays.asList(null, 7L, null));
        int found = 0;
        for (int round = 0; round < 500; round++) {
            int odds = 1 + random.nextInt(200);
            int[] ids = IntStream.range(0, random.nextInt(3000))
                    .map(row -> random.nextInt(odds) == 0 ? random.nextInt(2) : 2)
                    .toArray();
            int[] present =
                    IntStream.range(0, ids.length).filter(row -> ids[row] == 1).toArray();
            Vector encoded = new DictionaryVector(ids.length, ids, entries);
            for (Vector vector : List.of(encoded, encoded.flat())) {
                int[] rows = SparseRows.of(vector);
                if (rows != null) {
                    assertThat(rows).isEqualTo(present);
                    found++;
                }
            }
        }
        assertThat(found).isBetween(700, 990);
    }
}
