package dev.varve.internal.sql.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the cases that were recorded from Spark, under each storage layout and memory budget. */
class ConformanceTest {
    private static final Map<String, String> MODES = Map.of(
            "shredded", "SET varve.cache = true",
            "unshredded", "SET spark.databricks.delta.properties.defaults.enableVariantShredding = false",
            "spilling", "SET varve.memory = 1k");

    @TempDir
    Path warehouses;

    @TestFactory
    Stream<DynamicTest> corpus() throws IOException {
        Path folder = Path.of(System.getProperty("varve.corpus", System.getProperty("varve.root") + "/conformance"));
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(".slt")).sorted().toList().stream()
                    .flatMap(file -> new TreeSet<>(MODES.keySet())
                            .stream()
                                    .map(mode -> DynamicTest.dynamicTest(
                                            file.getFileName() + ", " + mode, () -> check(file, mode))));
        }
    }

    private void check(Path file, String mode) throws IOException {
        Session session = new Session(Files.createTempDirectory(warehouses, mode));
        session.execute(MODES.get(mode)).close();
        List<CorpusCase> cases = CorpusCase.parse(Files.readAllLines(file));
        List<String> mismatches = cases.stream()
                .map(each -> each.mismatch(session))
                .filter(Objects::nonNull)
                .toList();
        assertThat(cases).isNotEmpty();
        assertThat(mismatches)
                .withFailMessage(() -> file.getFileName() + ", " + mode + "\n" + String.join("\n", mismatches))
                .isEmpty();
    }
}
