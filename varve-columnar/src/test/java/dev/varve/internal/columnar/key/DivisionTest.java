package dev.varve.internal.columnar.key;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DivisionTest {
    @Test
    void eachPartHasItsRowsInOrder() {
        List<DataType> types = List.of(BIGINT, STRING, DOUBLE);
        Random random = new Random(4);
        Division division = new Division();
        List<List<List<Object>>> expected = Stream.<List<List<Object>>>generate(ArrayList::new)
                .limit(Division.PARTS)
                .toList();
        for (int batch = 0; batch < 5; batch++) {
            int[] parts = random.ints(random.nextInt(900), 1, Division.PARTS).toArray();
            List<List<Object>> rows = new ArrayList<>();
            for (int part : parts) {
                long number = random.nextInt(50);
                rows.add(Arrays.asList(
                        number % 5 == 0 ? null : number,
                        number % 7 == 0 ? null : "x".repeat((int) number),
                        number / 2.0));
                expected.get(part).add(rows.getLast());
            }
            Vector[] columns = new Vector[types.size()];
            Arrays.setAll(
                    columns,
                    i -> Values.vector(
                            types.get(i), rows.stream().map(row -> row.get(i)).toList()));
            division.add(new Batch(parts.length, columns), parts);
        }
        assertThat(Stream.of(division.split(types))
                        .map(part -> rows(part, types))
                        .toList())
                .isEqualTo(expected);
    }

    private static List<List<Object>> rows(Batch batch, List<DataType> types) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, types.size())
                        .mapToObj(i -> Values.get(batch.column(i), row, types.get(i)))
                        .toList())
                .toList();
    }

    @Test
    void aDictionaryOfLongEntriesIsNotCopiedForEachRow() {
        Vector entries = Values.vector(STRING, List.of("a".repeat(8000), "b".repeat(8000)));
        Random random = new Random(4);
        Division division = new Division();
        division.add(
                new Batch(
                        4000, new DictionaryVector(4000, random.ints(4000, 0, 2).toArray(), entries)),
                random.ints(4000, 0, Division.PARTS).toArray());
        assertThat(Stream.of(division.split(List.of(STRING)))
                        .mapToLong(Batch::retainedBytes)
                        .sum())
                .isLessThan(1 << 20);
    }
}
