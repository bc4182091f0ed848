package dev.varve.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.variant.Variant;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFilesTest {
    private static final StructType NARROW = StructType.of(new Field("a", Primitive.INT));

    @TempDir
    Path folder;

    private Path write(String name, StructType schema, Object... row) throws IOException {
        return Scans.write(folder.resolve(name), schema, List.of(Arrays.asList(row)), WriteOptions.DEFAULT, 1);
    }

    @Test
    void mergesSchemasAndReadsPartitionFolders() throws IOException {
        write("day=2030-01-02/code=007/f", NARROW, 1L);
        StructType wide = StructType.of(new Field("b", Primitive.STRING), new Field("a", Primitive.BIGINT));
        write("day=__HIVE_DEFAULT_PARTITION__/code=a%2Fb/f", wide, "x", 1L << 40);
        assertThat(Scans.open(folder).schema().sql())
                .isEqualTo("STRUCT<a: BIGINT, b: STRING, day: DATE, code: STRING>");
        assertThat(Scans.rows(folder))
                .containsExactly(Arrays.asList(1L, null, 21_916L, "007"), Arrays.asList(1L << 40, "x", null, "a/b"));
    }

    @Test
    void widensToTheRequestedTypesAndRefusesOthers() throws IOException {
        FileInfo file = Storage.LOCAL.describe(write("f", NARROW, 7L).toString());
        StructType wide =
                StructType.of(new Field("A", new DecimalType(20, 2)), new Field("missing", Primitive.VARIANT));
        assertThat(Scans.rows(ParquetScan.batches(Storage.LOCAL, file, wide), wide))
                .containsExactly(Arrays.asList(new BigDecimal("7.00"), null));
        assertThatThrownBy(
                        () -> ParquetScan.batches(Storage.LOCAL, file, StructType.of(new Field("a", Primitive.STRING))))
                .hasMessageContainingAll("PARQUET_COLUMN_DATA_TYPE_MISMATCH", file.path());
    }

    @Test
    void readsNestedColumnsAcrossPagesInAnyOrder() throws IOException {
        StructType item =
                StructType.of(new Field("v", Primitive.VARIANT), new Field("n", new ArrayType(Primitive.INT)));
        StructType schema = StructType.of(new Field("items", new MapType(Primitive.STRING, item)));
        List<List<Object>> rows = new ArrayList<>();
        for (long id = 0; id < 40_000; id++) {
            Object value = Arrays.asList(
                    Variant.parseJson("{\"k\":" + id + "}"), id % 3 == 0 ? null : Arrays.asList(id, null));
            Object map = id % 5 == 0
                    ? null
                    : id % 5 == 1 ? List.of() : List.of(Arrays.asList("a", null), List.of("b", value));
            rows.add(Collections.singletonList(map));
        }
        List<Batch> batches =
                Scans.batches(Scans.open(Scans.write(folder.resolve("f"), schema, rows, WriteOptions.DEFAULT, 40_000)));
        for (int i = batches.size() - 1; i >= 0; i -= 2) {
            int first = i * Batch.TARGET_ROWS;
            assertThat(Scans.rows(List.of(batches.get(i)), schema).toString())
                    .isEqualTo(
                            rows.subList(first, first + batches.get(i).size()).toString());
        }
    }
}
