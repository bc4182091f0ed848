package dev.varve.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class WarehouseTest extends WarehouseFixture {
    @Test
    void parametersComeBackAsTheyWent() {
        for (Object value : List.of(
                true,
                (byte) 1,
                (short) 2,
                3,
                4L,
                1.5f,
                2.5,
                new BigDecimal("1.50"),
                "é",
                new byte[] {1},
                LocalDate.of(2020, 1, 2),
                Instant.ofEpochSecond(-1, 1000),
                LocalDateTime.of(2020, 1, 2, 3, 4),
                Duration.ofSeconds(5),
                Period.of(1, 2, 0),
                Variant.parseJson("{\"a\":[1]}"))) {
            try (Cursor cursor = warehouse.query("SELECT ?", value)) {
                assertThat(cursor.next()).isTrue();
                assertThat(cursor.get(0)).isEqualTo(value);
            }
        }
    }

    @Test
    void readsNestedValuesAndCasts() {
        try (Cursor cursor =
                warehouse.query("SELECT array(named_struct('a', map('k', 1))) AS n, parse_json('7') AS v")) {
            assertThat(cursor.columnTypes()).containsExactly("ARRAY<STRUCT<a: MAP<STRING, INT>>>", "VARIANT");
            assertThatThrownBy(() -> cursor.get(0)).hasMessageContaining("next()");
            cursor.next();
            assertThat(cursor.get(0)).isEqualTo(List.of(Map.of("a", Map.of("k", 1))));
            assertThat(cursor.get(1, Long.class)).isEqualTo(7);
            assertThatThrownBy(() -> cursor.get(0, Long.class)).hasMessageContaining("cannot be read as a Long");
        }
    }

    @Test
    void anAppenderCommitsAtFlushAndClose() {
        warehouse.execute("CREATE TABLE t (id INT, body VARIANT)");
        try (Appender appender = warehouse.appender("t")) {
            appender.appendJson("1");
            assertThatThrownBy(() -> appender.appendJson("{\"a\":[1,".getBytes(UTF_8)))
                    .hasMessageContaining("MALFORMED");
            appender.appendJson("{\"a\":2}".getBytes(UTF_8));
            assertThat(rows("SELECT * FROM t")).isEmpty();
            assertThat(appender.flush()).isEqualTo(2);
            appender.appendJson("3");
            appender.discard();
            appender.append(Variant.parseJson("4"));
        }
        assertThat(rows("SELECT * FROM t")).containsExactly("null|1", "null|{\"a\":2}", "null|4");
    }

    @Test
    void droppingATableSparesAnotherInsideItsFolder() {
        add("1");
        warehouse.execute(
                "CREATE TABLE kept LOCATION '" + folder.resolve("warehouse/default/t/a/b") + "' AS SELECT 2 n");
        warehouse.execute("DROP TABLE t");
        assertThat(rows("SELECT n FROM kept")).containsExactly("2");
        add("3");
        assertThat(rows("SELECT data FROM t")).containsExactly("3");
    }

    @Test
    void refusesAMistypedPropertyOfVarves() {
        assertThatThrownBy(() -> warehouse.execute(
                        "CREATE TABLE p (v VARIANT) TBLPROPERTIES ('varve.shreding.pin' = '$.a INT')"))
                .hasMessageContaining("INVALID_TABLE_PROPERTY");
    }

    @Test
    void halfASurrogatePairIsRefusedNotReplaced() {
        String half = "😀".substring(0, 1);
        assertThatThrownBy(() -> add('"' + half + '"')).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> new VariantBuilder().appendString(half)).hasMessageContaining("surrogate");
        assertThatThrownBy(() -> rows("SELECT ?", half)).hasMessageContaining("surrogate");
        assertThat(rows("SELECT ?, ?", "😀", new UUID(0, 1)))
                .containsExactly("😀|00000000-0000-0000-0000-000000000001");
    }

    @Test
    void aParameterOutOfRangeIsRefused() {
        for (Object value : List.of(LocalDate.MAX, Instant.MAX, LocalDateTime.MIN, Duration.ofDays(1L << 40))) {
            assertThatThrownBy(() -> rows("SELECT ?", value)).hasMessageStartingWith("[DATETIME_OVERFLOW]");
        }
        assertThatThrownBy(() -> rows("SELECT ?", new BigDecimal("1e50"))).hasMessageContaining("38 digits");
        assertThat(rows("SELECT ? IS NULL", (Object[]) null)).containsExactly("true");
    }

    @Test
    void anAliasOfARandomValueIsDrawnOnce() {
        assertThat(
                        rows(
                                "SELECT DISTINCT u = a[0] AND u = e FROM (SELECT uuid() u, transform(array(1), x -> u) a, explode(array(u)) e FROM range(5))"))
                .containsExactly("true");
        assertThat(rows("SELECT n FROM (SELECT rand() r, rank() OVER (ORDER BY r) n FROM range(5)) ORDER BY r"))
                .containsExactly("1", "2", "3", "4", "5");
    }

    /** A copy for each row would have more elements than an array can. */
    @Test
    void rowsShareALargeArrayOrMap() {
        assertThat(
                        rows(
                                "SELECT count_if(array_contains(a, id)), sum(m[id]), sum(size(slice(a, id + 1, 2))) FROM range(4096), (SELECT sequence(0L, 599999) a, map_from_arrays(sequence(0L, 599999), sequence(1, 600000)) m)"))
                .containsExactly("4096|8390656|8192");
    }

    @Test
    void aViewWithoutATimeZoneUsesItsReaders() throws IOException {
        write(
                "warehouse/default/v.view",
                "{\"sql\":\"SELECT hour(timestamp_seconds(0)) h\",\"schema\":\"default\",\"selected\":[\"h\"],\"columns\":[\"h\"]}");
        warehouse.execute("SET TIME ZONE 'Asia/Tokyo'");
        assertThat(rows("SELECT h FROM v")).containsExactly("9");
    }
}
