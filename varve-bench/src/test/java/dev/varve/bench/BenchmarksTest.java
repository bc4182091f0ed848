package dev.varve.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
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
    void aProcessIsTimedOnlyIfItsQuerySucceeds() throws Exception {
        assertThat(StartupBenchmark.seconds(StartupBenchmark.client(".", "jdbc:varve:" + folder, "SELECT 1")))
                .isPositive();
        assertThatThrownBy(() ->
                        StartupBenchmark.seconds(StartupBenchmark.client(".", "jdbc:varve:" + folder, "SELECT 1 / 0")))
                .hasMessageContaining("DIVIDE_BY_ZERO");
    }
}
