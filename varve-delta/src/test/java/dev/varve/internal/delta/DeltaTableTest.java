package dev.varve.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.Protocol;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.parquet.read.skip.ScanPredicate.Operator;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaTableTest {
    @TempDir
    Path folder;

    private DeltaTable events() {
        return Tables.create(folder, new TableDefinition(Tables.EVENTS));
    }

    @Test
    void theProtocolFollowsTheColumns() {
        DeltaTable plain =
                Tables.create(folder.resolve("p"), new TableDefinition(StructType.of(new Field("id", Primitive.INT))));
        assertThat(plain.snapshot().protocol()).isEqualTo(new Protocol(1, 2, List.of(), List.of()));
        CommitResult upgrade =
                Tables.change(plain, change -> change.addColumn(List.of(), new Field("v", Primitive.VARIANT), null));
        assertThat(upgrade.warnings()).singleElement().asString().contains("variantType", "permanent");
        assertThat(plain.snapshot().protocol())
                .isEqualTo(
                        new Protocol(3, 7, List.of("variantType"), List.of("appendOnly", "invariants", "variantType")));
        assertThat(plain.snapshot().properties()).isEmpty();
        Tables.change(plain, change -> change.setProperties(Map.of("delta.enablevariantshredding", "true")));
        assertThat(plain.snapshot().protocol()).isEqualTo(events().snapshot().protocol());
        assertThat(plain.snapshot().protocol().readerFeatures()).containsExactly("variantShredding", "variantType");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void shredsOnlyWhenEnabled(boolean enabled) throws IOException {
        DeltaTable table = Tables.create(
                folder,
                new TableDefinition(Tables.EVENTS, List.of(), Map.of("delta.enableVariantShredding", "" + enabled)));
        Tables.append(table, List.of(Tables.event(1), Tables.event(2)));
        byte[] file = Files.readAllBytes(
                folder.resolve(table.snapshot().files().getFirst().path()));
        assertThat(new String(file, UTF_8).contains("typed_value")).isEqualTo(enabled);
        assertThat(table.snapshot().protocol().features().contains("variantShredding"))
                .isEqualTo(enabled);
    }

    @Test
    void checkpointsAsTheLogGrowsAndSkipsFilesByVariantBounds() throws IOException {
        DeltaTable table = events();
        for (long id = 1; id <= 21; id++) {
            List<List<Object>> rows = List.of(Tables.event(id * 10), Tables.event(id * 10 + 5));
            long version = id;
            assertThat(Tables.change(table, change -> {
                                Tables.write(change, rows);
                                change.recordApplication("loader" + version % 7, version);
                            })
                            .warnings())
                    .isEmpty();
        }
        for (int version = 0; version < 20; version++) {
            Files.delete(folder.resolve(String.format("_delta_log/%020d.json", version)));
        }
        Snapshot reopened = Tables.at(folder).snapshot();
        assertThat(Tables.ids(reopened)).hasSize(42);
        assertThat(reopened.estimatedRows()).isEqualTo(42);
        assertThat(reopened.applicationVersion("loader3")).isEqualTo(17);
        Operand path = Operand.ofPath(1, VariantPath.parse("$.user.n"), Primitive.INT);
        assertThat(reopened.files(new ScanPredicate.Comparison(path, Operator.EQUAL, 72L)))
                .hasSize(1);
        assertThat(reopened.files(
                        new ScanPredicate.Comparison(Operand.ofColumn(0, Primitive.BIGINT), Operator.LESS, 30L)))
                .hasSize(2);
    }

    @Test
    void fileStatisticsNeverExcludeAValueThatIsThere() {
        Map<DataType, List<Object>> samples = Map.of(
                Primitive.TIMESTAMP,
                List.of(-1L, 1_700_000_000_123_456L, 0L),
                Primitive.TIMESTAMP_NTZ,
                List.of(1_700_000_000_123_999L),
                Primitive.DATE,
                List.of(-800_000L, 20_000L),
                Primitive.FLOAT,
                List.of((double) 0.1f, (double) Float.MAX_VALUE),
                Primitive.DOUBLE,
                List.of(0.1 + 0.2, Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 1e300),
                Primitive.STRING,
                List.of("", "é".repeat(200), "\uD83D\uDE00"),
                new DecimalType(38, 10),
                List.of(new BigDecimal("1234567890123456789012345678.0123456789")));
        samples.forEach((type, values) -> {
            DeltaTable table =
                    Tables.create(folder.resolve(type.sql()), new TableDefinition(StructType.of(new Field("c", type))));
            for (Object value : values) {
                Tables.append(table, List.of(List.of(value)));
                List<AddFile> files = table.snapshot().files();
                assertThat(table.snapshot()
                                .files(new ScanPredicate.Comparison(Operand.ofColumn(0, type), Operator.EQUAL, value)))
                        .as("%s %s", type, value)
                        .contains(files.getLast());
            }
        });
    }

    @Test
    void partitionsByAnyTextAndMoreValuesThanItKeepsFilesOpen() {
        StructType schema = StructType.of(
                new Field("p", Primitive.STRING),
                new Field("n", Primitive.BIGINT),
                new Field("t", Primitive.TIMESTAMP));
        DeltaTable table =
                Tables.create(folder.resolve("a %41 b"), new TableDefinition(schema, List.of("T", "p"), Map.of()));
        List<String> names = Arrays.asList("a/b=c d", "..", "%41+é", null, "x".repeat(400));
        List<List<Object>> rows = new ArrayList<>();
        for (long n = 0; n < 9000; n++) {
            rows.add(Arrays.asList(names.get((int) (n % 5)), n, n % 4 * 1_000_001));
        }
        Tables.append(table, rows);
        assertThat(table.snapshot().files()).hasSize(20);
        table.checkpoint();
        assertThat(new HashSet<>(Tables.rows(table.snapshot()))).isEqualTo(new HashSet<>(rows));
        assertThat(table.snapshot().files(new ScanPredicate.IsNull(Operand.ofColumn(0, Primitive.STRING))))
                .hasSize(4);
    }

    @Test
    void aFailedWriteLeavesNoFile() throws IOException {
        StructType inner = StructType.of(new Field("x", Primitive.INT, false));
        DeltaTable table =
                Tables.create(folder, new TableDefinition(StructType.of(new Field("s", new ArrayType(inner)))));
        Tables.append(table, List.of(List.of(Arrays.asList(null, List.of(1L)))));
        List<Path> before = Tables.files(folder);
        assertThatThrownBy(() -> Tables.change(table, change -> {
                    Tables.write(change, List.of(List.of(List.of())));
                    Tables.write(change, List.of(List.of(List.of(Collections.singletonList(null)))));
                }))
                .hasMessageContainingAll("DELTA_NOT_NULL_CONSTRAINT_VIOLATED", "s.element.x");
        assertThat(Tables.files(folder)).isEqualTo(before);
    }

    @Test
    void aCancelledWriteLeavesNoFile() throws IOException {
        DeltaTable table = events();
        List<Path> before = Tables.files(folder);
        Batch batch = Values.batch(
                Tables.EVENTS, LongStream.range(0, 4096).mapToObj(Tables::event).toList());
        Cancellation cancellation = new Cancellation();
        Morsels rows = Morsels.of(100, index -> {
            if (index == 20) {
                cancellation.cancel();
            }
            return Morsel.of(batch);
        });
        assertThatThrownBy(() -> Tables.change(table, change -> change.write(rows, cancellation)))
                .hasMessageContaining("OPERATION_CANCELED");
        assertThat(Tables.files(folder)).isEqualTo(before);
    }

    @Test
    void refusesUnknownFeaturesByName() throws IOException {
        DeltaTable table = events();
        assertThatThrownBy(() ->
                        Tables.change(table, change -> change.setProperties(Map.of("delta.enableRowTracking", "true"))))
                .hasMessageContaining("delta.enableRowTracking");
        String protocol =
                "{\"protocol\":{\"minReaderVersion\":3,\"minWriterVersion\":7,\"readerFeatures\":[%s],\"writerFeatures\":[\"rowTracking\"]}}";
        Files.writeString(folder.resolve("_delta_log/00000000000000000001.json"), protocol.replace("%s", ""));
        assertThatThrownBy(table.snapshot()::begin).hasMessageContainingAll("FOR_WRITE", "rowTracking");
        Files.writeString(
                folder.resolve("_delta_log/00000000000000000002.json"), protocol.replace("%s", "\"catalogManaged\""));
        assertThatThrownBy(table::snapshot).hasMessageContainingAll("FOR_READ", "catalogManaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"add\":{\"path\":\"a", "{\"add\":{\"path\":1,\"size\":1}}", "[1]", "{\"add\":{}}", ""})
    void namesADamagedCommit(String content) throws IOException {
        DeltaTable table = events();
        Files.writeString(folder.resolve("_delta_log/00000000000000000001.json"), content);
        assertThatThrownBy(table::snapshot).hasMessageContainingAll("DELTA_MALFORMED_LOG", "00001.json");
    }

    @Test
    void vacuumKeepsWhatTheRetentionNeeds(@TempDir Path outside) throws IOException {
        DeltaTable table = events();
        Tables.append(table, List.of(Tables.event(1)));
        Path old = folder.resolve(table.snapshot().files().getFirst().path());
        Files.setLastModifiedTime(old, java.nio.file.attribute.FileTime.fromMillis(0));
        try (Transaction replace = table.createOrReplace(new TableDefinition(Tables.EVENTS))) {
            Tables.write(replace, List.of(Tables.event(2)));
            replace.commit("CREATE OR REPLACE TABLE", Map.of());
        }
        // A tombstone must outlive more than one checkpoint.
        table.checkpoint();
        Tables.change(table, change -> change.setProperties(Map.of("owner", "me")));
        table.checkpoint();
        Path linked = Files.writeString(outside.resolve("keep"), "");
        Files.createSymbolicLink(folder.resolve("link"), outside);
        assertThat(table.vacuum(null, true, false)).isEmpty();
        assertThatThrownBy(() -> table.vacuum(Duration.ZERO, true, false))
                .hasMessageContaining("RETENTION_PERIOD_TOO_SHORT");
        assertThat(table.vacuum(Duration.ZERO, false, true)).containsExactly(old.toString());
        assertThat(Tables.ids(table.snapshotAtVersion(1))).containsExactly(1L);
        table.vacuum(Duration.ZERO, false, false);
        assertThat(old).doesNotExist();
        assertThat(Tables.ids(table.snapshot())).containsExactly(2L);
        table.drop();
        assertThat(folder).doesNotExist();
        assertThat(linked).exists();
    }

    @Test
    void doesNotTakeOverAFolderOfOtherFiles() throws IOException {
        Files.writeString(folder.resolve("thesis.txt"), "");
        assertThatThrownBy(this::events).hasMessageContainingAll("NON_EMPTY_LOCATION", "thesis.txt");
    }
}
