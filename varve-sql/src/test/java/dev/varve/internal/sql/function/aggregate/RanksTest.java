package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.LongVector;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RanksTest {
    @Test
    void selectingAgreesWithSorting() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int shift = random.nextInt(Long.SIZE);
            long[] values = random.longs(2 + random.nextInt(3000))
                    .map(value -> value >> shift >> (random.nextInt(3) * 20))
                    .toArray();
            int count = values.length - 1;
            ArrayVector lists = new ArrayVector(1, new int[] {1}, new int[] {count}, LongVector.of(values), null);
            long[] sorted = Arrays.stream(values).skip(1).sorted().toArray();
            int rank = random.nextInt(count);
            assertThat(new Ranks(lists, BIGINT, false, 1).value(0, rank)).isEqualTo(sorted[rank]);
            assertThat(new Ranks(lists, BIGINT, true, 1).value(0, rank)).isEqualTo(sorted[count - 1 - rank]);
        }
    }
}
