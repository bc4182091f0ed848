package dev.varve.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the benchmarks running. It asserts nothing of their times. */
class BenchmarksTest {
    @TempDir
    Path folder;

    @Test
    void everyFormOfInputLoadsEveryRow() throws IOException {
        Path events = Path.of(System.getProperty("varve.root"), "examples", "events.jsonl");
        assertThat(IngestBenchmark.run(events, folder, 1))
                .filteredOn(timing -> !timing.name().contains("alone"))
                .extracting(IngestBenchmark.Timing::rows)
                .hasSize(8)
                .containsOnly(200L);
    }

    @Test
    void theClientsInsertAndFetchEveryRow() throws Exception {
        Warehouse warehouse =
                InterfaceBenchmark.load(folder, Path.of(System.getProperty("varve.root"), "examples", "events.jsonl"));
        try (Connection connection = DriverManager.getConnection("jdbc:varve:" + folder)) {
            for (var client :
                    List.of(InterfaceBenchmark.api(warehouse), InterfaceBenchmark.jdbc(connection, "parse_json(?)"))) {
                assertThat(client.insert(List.of("1", "{}"))).isEqualTo(2);
                assertThat(client.fetch("data")).isEqualTo(200);
            }
        }
        assertThat(warehouse.execute("SELECT * FROM added")).isEqualTo(4);
    }

    @Test
    void aProcessIsTimedOnlyIfItsQuerySucceeds() throws Exception {
        assertThat(StartupBenchmark.seconds(StartupBenchmark.client(".", "jdbc:varve:" + folder, "SELECT 1")))
                .isPositive();
        assertThatThrownBy(() ->
                        StartupBenchmark.seconds(StartupBenchmark.client(".", "jdbc:varve:" + folder, "SELECT 1 / 0")))
                .hasMessageContaining("DIVIDE_BY_ZERO");
    }
}
