package dev.varve.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the benchmarks of tables running. It asserts nothing of their times. */
class TableBenchmarksTest {
    @TempDir
    Path folder;

    private Path orders(int count) throws IOException {
        return Files.write(
                folder.resolve("orders.jsonl"),
                IntStream.range(0, count)
                        .mapToObj(n -> "{\"n\":" + (n % 100 == 99 ? "null" : n * (n + 1L)) + ",\"currency\":\""
                                + (n % 2 == 0 ? "EUR" : "USD") + "\",\"amount\":1.25}")
                        .toList());
    }

    @Test
    void theFourLayoutsGiveOneAnswer() throws IOException {
        assertThat(StorageBenchmark.run(orders(10), folder.resolve("warehouse"), 1))
                .extracting(StorageBenchmark.Timing::answer)
                .hasSize(8)
                .containsOnly(List.of("EUR 6.25", "USD 6.25"));
    }

    @Test
    void aNarrowRangeReadsFewBytesEvenAmongJsonNulls() throws IOException {
        Warehouse warehouse = SkippingBenchmark.load(orders(400_000), folder.resolve("warehouse"));
        String query = "SELECT sum(data:n::BIGINT) FROM t";
        assertThat(SkippingBenchmark.read(warehouse, query + " WHERE data:n::BIGINT < 1000")
                        .pageBytes())
                .isBetween(1L, SkippingBenchmark.read(warehouse, query).pageBytes() / 5);
    }

    @Test
    void theLongHistoryIsBuiltAndQueried() throws ReflectiveOperationException {
        assertThat(HistoryBenchmark.build(folder, 20)).hasSize(10);
        assertThat(HistoryBenchmark.findOneRow(Warehouse.open(folder)::execute, folder, "large"))
                .isPositive();
    }

    @Test
    void aWorkloadIsSpeltForSpark() {
        assertThat(
                        SparkBenchmark.queries(
                                "-- one\nSELECT {a[0].b:DECIMAL(5,2)}\nFROM t\n-- one other\nSELECT 1\n-- two\nSELECT {json} FROM t\n"))
                .containsExactly(
                        Map.entry("one", "SELECT variant_get(data, '$.a[0].b', 'DECIMAL(5,2)')\nFROM t"),
                        Map.entry("two", "SELECT to_json(data) FROM t"));
    }
}
