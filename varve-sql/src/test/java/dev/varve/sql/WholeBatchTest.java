package dev.varve.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a function makes of a whole batch, through dictionaries or earlier rows, is what it makes of each row alone. */
class WholeBatchTest extends WarehouseFixture {
    private static final String COLUMNS = """
            id, array('a b', NULL, 'é😀 plain ascii text', '')[(id % 4)::INT] AS s, array(' ', 'a', NULL)[(id % 3)::INT] AS u,
            array(0, 7, -3, NULL, 12)[(id % 5)::INT] AS n, array(0, 2)[least(id % 5, 1)::INT] AS m,
            if(id % 11 = 0, NULL, timestamp_micros(1706400000000000 + id * 400000123)) AS ts""";
    private static final String FUNCTIONS = """
            s || u, concat_ws(u, s, s), replace(s, u, '-'), instr(s, u), reverse(s), split(s, ' '), split(s, 'a', 2),
            n * m, try_divide(m, n), if(m = 0, 0, 100 div (n + m - 2 * sign(m)::INT)), greatest(id, 5000, m), id % 7,
            round(id * 0.013, 1), ts::DATE::STRING, dayname(ts), ts::STRING, date_format(ts, 'dd HH:mm:ss.SSS'),
            ts + INTERVAL 1 MONTH, ts - make_ym_interval(0, m)""";

    @Test
    void rowsAloneGiveTheSameAnswers() {
        for (String zone : List.of("UTC", "-09:30", "America/Sao_Paulo")) {
            warehouse.execute("SET TIME ZONE '" + zone + "'");
            warehouse.execute("CREATE OR REPLACE TABLE t AS SELECT " + COLUMNS + " FROM range(10000)");
            List<String> together = rows("SELECT " + FUNCTIONS + " FROM t ORDER BY id");
            for (int id = 0; id < together.size(); id += 67) {
                assertThat(rows("SELECT " + FUNCTIONS + " FROM (SELECT " + COLUMNS + " FROM VALUES (" + id
                                + "L) v(id))"))
                        .containsExactly(together.get(id));
            }
        }
    }

    @Test
    void eachRowGetsItsOwnUuidOfVersionFour() {
        assertThat(rows("""
                SELECT count(DISTINCT u) FROM (SELECT uuid() AS u FROM range(9000))
                WHERE u RLIKE '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$'""")).containsExactly("9000");
    }

    @Test
    void similarDocumentsKeepTheirOwnSchemas() {
        Random random = new Random(1);
        add(Stream.generate(() -> document(random, 2)).limit(20_000));
        assertThat(rows("""
                SELECT count(*) FROM (
                  SELECT first(own) AS own, schema_of_variant_agg(data) AS alone
                  FROM (SELECT data, schema_of_variant(data) AS own, row_number() OVER (ORDER BY 1) AS id FROM t) GROUP BY id)
                WHERE own = alone""")).containsExactly("20000");
    }

    private static String document(Random random, int depth) {
        List<String> scalars =
                List.of("null", "1", "0.0", "1.50", "10.0", "0.015", "-2.5", "1e0", "\"a\"", "1." + "5".repeat(20));
        return switch (random.nextInt(depth == 0 ? 1 : 3)) {
            case 0 -> scalars.get(random.nextInt(scalars.size()));
            case 1 ->
                Stream.generate(() -> document(random, depth - 1))
                        .limit(random.nextInt(4))
                        .collect(joining(",", "[", "]"));
            default ->
                random.ints(random.nextInt(3), 0, 3)
                        .distinct()
                        .mapToObj(key -> "\"k" + key + "\":" + document(random, depth - 1))
                        .collect(joining(",", "{", "}"));
        };
    }

    @Test
    void valuesThatNoRowBringsTogetherDoNotFail() {
        warehouse.execute("""
                CREATE TABLE t AS SELECT if(id % 2 = 0, repeat('ab', 20000), 'b') AS s, if(id % 2 = 0, '^a', '^(a|b)*$') AS p
                FROM range(10000)""");
        assertThat(rows("SELECT count_if(s RLIKE p) FROM t")).containsExactly("10000");
        assertThat(rows("SELECT count(*) FROM t WHERE length(s) = 1 AND s RLIKE '^(a|b)*$'"))
                .containsExactly("5000");
    }

    @Test
    void aLongChainFailsOnce() {
        assertThatThrownBy(() -> rows("SELECT id + 9223372036854775807" + " + id".repeat(80) + " FROM range(3)"))
                .hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
    }

    @Test
    void theLastInstantDoesNotWrapAround() {
        warehouse.execute("SET TIME ZONE '+01:00'");
        String from = " FROM (SELECT timestamp_micros(9223372036854775807 - id) AS ts FROM range(1))";
        assertThat(rows("SELECT ts::STRING, ts::DATE::STRING, date_format(ts, 'HH:mm'), try_cast(ts AS TIMESTAMP_NTZ)"
                        + from))
                .containsExactly("+294247-01-10 05:00:54.775807|+294247-01-10|05:00|null");
        assertThatThrownBy(() -> rows("SELECT from_utc_timestamp(ts, '+01:00')" + from))
                .hasMessageStartingWith("[ARITHMETIC_OVERFLOW]");
    }

    @Test
    void sortedRunsMergeAsASortOrdersThem() {
        for (int length : new int[] {700, 3000, 9000}) {
            assertThat(rows("SELECT id FROM range(10000) ORDER BY id % " + length + " div 3, id DESC"))
                    .isEqualTo(IntStream.range(0, 10_000)
                            .boxed()
                            .sorted(Comparator.<Integer>comparingInt(id -> id % length / 3)
                                    .thenComparing(Comparator.reverseOrder()))
                            .map(String::valueOf)
                            .toList());
        }
    }
}
