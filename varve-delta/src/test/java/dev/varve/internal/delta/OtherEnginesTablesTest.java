package dev.varve.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.parquet.read.column.ScanCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that delta-spark wrote. */
class OtherEnginesTablesTest {
    private static final String MISNAMED = "spark-variant-stable-feature-checkpoint";

    @TempDir
    Path folder;

    private static Path testdata() {
        Path path =
                Path.of(System.getProperty("varve.shared"), "testdata/delta").normalize();
        assumeTrue(Files.exists(path), path + " is absent");
        return path;
    }

    static List<String> names() throws IOException {
        try (Stream<Path> tables = Files.list(testdata())) {
            return tables.filter(Files::isDirectory)
                    .map(table -> table.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    private DeltaTable copy(String name) throws IOException {
        Path source = testdata().resolve(name);
        for (Path file : Tables.files(source)) {
            // As published, this table's data files lack the prefix that its log gives them.
            boolean misnamed =
                    name.equals(MISNAMED) && file.getFileName().toString().startsWith("part-");
            Path target = folder.resolve((misnamed ? "test%file%prefix-" : "") + source.relativize(file));
            Files.createDirectories(target.getParent());
            Files.write(target, Files.readAllBytes(file));
        }
        return Tables.at(folder);
    }

    private static List<String> texts(Snapshot snapshot) {
        return Tables.rows(snapshot).stream()
                .map(row -> ValueText.cast(row, snapshot.schema(), ZoneOffset.UTC))
                .sorted()
                .toList();
    }

    /** Kernel writes the checkpoint from its own replay of the log, so it is an oracle for ours. */
    @ParameterizedTest
    @MethodSource("names")
    void scansAppendsCheckpointsAndVacuums(String name) throws IOException {
        DeltaTable table = copy(name);
        Snapshot original = table.snapshot();
        List<String> expected = new ArrayList<>(texts(original));
        assertThat(expected).isNotEmpty();
        if (original.files().stream().allMatch(file -> file.rowCount() >= 0)) {
            assertThat(original.files().stream().mapToLong(AddFile::rowCount).sum())
                    .isEqualTo(expected.size());
        }
        assertThat(Tables.append(table, Tables.rows(original)).warnings()).isEmpty();
        expected.addAll(List.copyOf(expected));
        table.checkpoint();
        table.vacuum(Duration.ZERO, false, false);
        ScanCache.SHARED.clear();
        assertThat(texts(Tables.at(folder).snapshot()))
                .isEqualTo(expected.stream().sorted().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"spark-variant-checkpoint", "spark-shredded-variant-preview-delta"})
    void readsVariantsAtAnyDepth(String name) {
        List<List<Object>> rows =
                Tables.rows(Tables.at(testdata().resolve(name)).snapshot());
        assertThat(rows)
                .hasSize(102)
                .allSatisfy(row -> assertThat(row.subList(1, row.size()))
                        .allSatisfy(value -> assertThat(value.toString()).contains("{\"key\":" + row.get(0) + "}")));
    }

    @Test
    void namesAMissingDataFile() {
        Snapshot snapshot = Tables.at(testdata().resolve(MISNAMED)).snapshot();
        assertThatThrownBy(() -> Tables.rows(snapshot))
                .hasMessageContainingAll("FILE_NOT_EXIST", "test%file%prefix-part");
    }

    @Test
    void addsAColumnToATableThatMapsColumns() throws IOException {
        DeltaTable table = copy("dv-with-columnmapping");
        int before = Tables.rows(table.snapshot()).size();
        Tables.change(table, change -> change.addColumn(List.of(), new Field("a b", Primitive.STRING), null));
        List<Object> row = new ArrayList<>(Tables.rows(table.snapshot()).getFirst());
        row.set(row.size() - 1, "new");
        Tables.append(table, List.of(row));
        table.checkpoint();
        assertThat(Tables.rows(table.snapshot())).hasSize(before + 1).last().isEqualTo(row);
    }

    @Test
    void travelsByVersionAndTime() throws IOException {
        DeltaTable table = copy("time-travel-start-start20-start40");
        Instant start = Instant.parse("2020-01-01T00:00:00Z");
        for (int version = 0; version < 3; version++) {
            Files.setLastModifiedTime(
                    folder.resolve("_delta_log/0000000000000000000" + version + ".json"),
                    java.nio.file.attribute.FileTime.from(start.plusSeconds(1200L * version)));
        }
        assertThat(Tables.rows(table.snapshotAtVersion(0))).hasSize(10);
        assertThat(table.snapshotAtTime(start.plusSeconds(2399)).version()).isEqualTo(1);
        assertThat(table.history(2)).extracting(HistoryEntry::version).containsExactly(2L, 1L);
        assertThatThrownBy(() -> table.snapshotAtTime(start.minusSeconds(1))).hasMessageContaining("EARLIER_THAN");
        assertThatThrownBy(() -> table.snapshotAtTime(start.plusSeconds(2401))).hasMessageContaining("GREATER_THAN");
        assertThatThrownBy(() -> table.snapshotAtVersion(3)).hasMessageContaining("DELTA_VERSION_NOT_FOUND");
    }
}
