package dev.varve.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.parquet.read.column.ScanMetrics.PathSource;
import dev.varve.internal.parquet.shred.ShreddingOptions;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a variant is stored, it answers as the binary one does. */
class LayoutTransparencyTest {
    private static final List<DataType> TYPES = List.of(
            Primitive.VARIANT,
            Primitive.STRING,
            Primitive.BIGINT,
            Primitive.SMALLINT,
            Primitive.DOUBLE,
            Primitive.BOOLEAN,
            new DecimalType(9, 1),
            new DecimalType(30, 4),
            new ArrayType(Primitive.STRING));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"400,true", "400,false", "4,true", "0,false"})
    void everyOperationAgreesWithTheBinaryVector(int columns, boolean cache) throws IOException {
        List<List<Object>> rows = Documents.rows(columns, 9000);
        WriteOptions options = columns == 0
                ? WriteOptions.DEFAULT.withShredding(ShreddingOptions.OFF)
                : WriteOptions.fromProperties(Map.of("varve.shredding.maxColumns", "" + columns));
        ParquetFiles files = Scans.open(Scans.write(folder.resolve("f"), Documents.SCHEMA, rows, options, 8500));
        VariantVector all = Values.batch(Documents.SCHEMA, rows).column(1).asVariants();
        Random random = new Random(1);
        for (int pass = 0; pass < 2; pass++) {
            for (Batch whole : Scans.batches(files, ScanRequest.all(files.schema(), new ScanOptions(cache, true)))) {
                Batch batch = whole.size() < 1000
                        ? whole
                        : whole.select(random.ints(pass == 0 ? 3 : 150, 0, whole.size())
                                .toArray());
                int[] ids = new int[batch.size()];
                Arrays.setAll(ids, row -> (int) batch.column(0).asLongs().get(row));
                compare(batch.column(1).asVariants(), all.take(ids), true);
            }
        }
    }

    private static void compare(VariantVector actual, VariantVector expected, boolean descend) {
        assertThat(Scans.texts(actual.toJson(ZoneOffset.UTC), Primitive.STRING))
                .isEqualTo(Scans.texts(expected.toJson(ZoneOffset.UTC), Primitive.STRING));
        assertThat(Nulls.copy(actual.nulls(), actual.size())).isEqualTo(Nulls.copy(expected.nulls(), expected.size()));
        StructType entry = StructType.of(new Field("key", Primitive.STRING), new Field("value", Primitive.VARIANT));
        assertThat(Scans.texts(actual.entries(), new ArrayType(entry)))
                .isEqualTo(Scans.texts(expected.entries(), new ArrayType(entry)));
        for (VariantPath path : descend ? Documents.PATHS : List.of(VariantPath.ROOT, VariantPath.parse("$.q"))) {
            for (DataType type : TYPES) {
                for (CastOptions options : List.of(Scans.STRICT, Scans.STRICT.lenient())) {
                    assertThat(outcome(actual, path, type, options))
                            .as("%s as %s", path, type)
                            .isEqualTo(outcome(expected, path, type, options));
                }
            }
            if (descend) {
                compare(
                        actual.extract(path, Primitive.VARIANT, Scans.STRICT).asVariants(),
                        expected.extract(path, Primitive.VARIANT, Scans.STRICT).asVariants(),
                        false);
            }
        }
    }

    private static Object outcome(VariantVector variants, VariantPath path, DataType type, CastOptions options) {
        try {
            return Scans.texts(variants.extract(path, type, options), type);
        } catch (VarveException e) {
            return e.getMessage();
        }
    }

    @Test
    void readsOnlyTheLeafOfAPathAndKeepsItsDictionary() throws IOException {
        Path file = Scans.write(
                folder.resolve("f"), Documents.SCHEMA, Documents.rows(1, 20_000), WriteOptions.DEFAULT, 20_000);
        ParquetFiles files = Scans.open(file);
        for (boolean warm : new boolean[] {false, true}) {
            ScanRequest request = ScanRequest.all(files.schema(), ScanOptions.DEFAULT);
            Set<Vector> dictionaries = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Batch batch : Scans.batches(files, request)) {
                VariantVector variants = batch.column(1).asVariants();
                Vector kinds = variants.extract(VariantPath.parse("$.kind"), Primitive.STRING, Scans.STRICT);
                dictionaries.add(((DictionaryVector) kinds).dictionary());
                variants.extract(VariantPath.parse("$.seq.absent"), Primitive.STRING, Scans.STRICT);
            }
            assertThat(dictionaries).hasSize(1);
            assertThat(request.metrics().get(Counter.PAGE_BYTES_READ))
                    .isBetween(warm ? 0L : 1L, warm ? 0 : Files.size(file) / 10);
            assertThat(request.metrics().paths())
                    .containsEntry("v:$.kind", List.of(PathSource.TYPED_COLUMN))
                    .containsEntry("v:$.seq.absent", List.of(PathSource.ABSENT));
        }
    }
}
