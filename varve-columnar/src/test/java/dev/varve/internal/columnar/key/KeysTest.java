package dev.varve.internal.columnar.key;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Sorting and grouping against the JDK's own, at sizes on both sides of each threshold. */
class KeysTest {
    private static List<String> strings(Random random, int count) {
        int variety = 1 + random.nextInt(count + 1);
        String prefix = "p".repeat(random.nextInt(20));
        return IntStream.range(0, count)
                .mapToObj(row -> random.nextInt(10) == 0
                        ? null
                        : prefix + Integer.toString(random.nextInt(variety), 3).replace('0', '\0'))
                .toList();
    }

    private static List<Long> longs(Random random, int count) {
        int shift = random.nextInt(Long.SIZE);
        return IntStream.range(0, count)
                .mapToObj(row -> random.nextInt(10) == 0 ? null : random.nextLong() >> shift)
                .toList();
    }

    @Property(tries = 150, seed = "1")
    void sortingIsStableAndInOrder(@ForAll long seed) {
        Random random = new Random(seed);
        int count = random.nextInt(1 << random.nextInt(14));
        List<String> texts = strings(random, count);
        List<Long> numbers = longs(random, count);
        SortColumn[] keys = {
            new SortColumn(Keys.of(Values.vector(STRING, texts), STRING), true, false),
            new SortColumn(Keys.of(Values.vector(BIGINT, numbers), BIGINT), false, true)
        };
        Comparator<Integer> byText =
                Comparator.comparing(texts::get, Comparator.nullsLast(Comparator.<String>reverseOrder()));
        Comparator<Integer> byNumber =
                Comparator.comparing(numbers::get, Comparator.nullsFirst(Comparator.<Long>naturalOrder()));
        assertThat(RowSorter.order(keys, count))
                .isEqualTo(IntStream.range(0, count)
                        .boxed()
                        .sorted(byText.thenComparing(byNumber))
                        .mapToInt(row -> row)
                        .toArray());
    }

    @Property(tries = 40, seed = "2")
    void groupsAreNumberedAsTheyFirstAppear(@ForAll long seed) {
        Random random = new Random(seed);
        GroupTable table = new GroupTable(List.of(STRING, BIGINT));
        Map<List<Object>, Integer> expected = new LinkedHashMap<>();
        List<String> entries = strings(random, 1 + random.nextInt(3000));
        Vector dictionary = Values.vector(STRING, entries);
        for (int batch = 0; batch < 12; batch++) {
            int[] ids = random.ints(random.nextInt(Batch.TARGET_ROWS), 0, entries.size())
                    .toArray();
            List<Long> numbers = longs(random, ids.length);
            Vector texts = new DictionaryVector(ids.length, ids, dictionary);
            int[] groups = table.groups(
                    new Batch(ids.length, batch % 3 == 0 ? texts.flat() : texts, Values.vector(BIGINT, numbers)));
            assertThat(Arrays.copyOf(groups, ids.length))
                    .isEqualTo(IntStream.range(0, ids.length)
                            .map(row -> expected.computeIfAbsent(
                                    Arrays.asList(entries.get(ids[row]), numbers.get(row)), key -> expected.size()))
                            .toArray());
        }
        Batch keys = table.keys();
        assertThat(IntStream.range(0, keys.size())
                        .mapToObj(row -> Arrays.asList(
                                Values.get(keys.column(0), row, STRING), Values.get(keys.column(1), row, BIGINT)))
                        .toList())
                .isEqualTo(List.copyOf(expected.keySet()));
    }

    @Test
    void zerosAreEqualAndNotANumberIsLargest() {
        assertThat(Keys.ofDouble(-0.0)).isEqualTo(Keys.ofDouble(0.0));
        assertThat(Stream.of(
                                Double.NEGATIVE_INFINITY,
                                -1.0,
                                -Double.MIN_VALUE,
                                0.0,
                                1.0,
                                Double.POSITIVE_INFINITY,
                                Double.NaN)
                        .map(Keys::ofDouble))
                .isSorted()
                .doesNotHaveDuplicates();
    }
}
