package dev.varve.internal.parquet.read;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.write.ParquetWriter;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.variant.Variant;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Writes and reads files for the reader's tests. */
final class Scans {
    static final CastOptions STRICT = new CastOptions(true, ZoneOffset.UTC);

    private Scans() {}

    static Path testdata(String name) {
        Path path = Path.of(System.getProperty("varve.shared"), "testdata/parquet-testing", name)
                .normalize();
        assumeTrue(Files.exists(path), path + " is absent");
        return path;
    }

    static ParquetFiles open(Path path) {
        return ParquetFiles.find(Storage.LOCAL, path.toString(), ScanOptions.UNCACHED);
    }

    static List<Batch> batches(ParquetFiles files, ScanRequest request) {
        List<Batch> batches = new ArrayList<>();
        try (Morsels morsels = files.scan(request)) {
            for (Morsel morsel = morsels.next(); morsel != null; morsel = morsels.next()) {
                for (Batch batch = morsel.next(); batch != null; batch = morsel.next()) {
                    batches.add(batch);
                }
            }
        }
        return batches;
    }

    static List<Batch> batches(ParquetFiles files) {
        return batches(files, ScanRequest.all(files.schema(), ScanOptions.UNCACHED));
    }

    static List<List<Object>> rows(List<Batch> batches, StructType schema) {
        List<List<Object>> rows = new ArrayList<>();
        for (Batch batch : batches) {
            for (int row = 0; row < batch.size(); row++) {
                List<Object> values = new ArrayList<>();
                for (int column = 0; column < schema.size(); column++) {
                    values.add(Values.get(
                            batch.column(column), row, schema.field(column).type()));
                }
                rows.add(values);
            }
        }
        return rows;
    }

    static List<List<Object>> rows(Path path) {
        ParquetFiles files = open(path);
        return rows(batches(files), files.schema());
    }

    /** Each value as text, so that variants compare by value. */
    static List<String> texts(Vector vector, DataType type) {
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < vector.size(); row++) {
            Object value = Values.get(vector, row, type);
            texts.add(
                    value == null
                            ? null
                            : ValueText.cast(value, type, ZoneOffset.UTC)
                                    + (value instanceof Variant variant ? variant.type() : ""));
        }
        return texts;
    }

    static Path write(Path path, StructType schema, List<? extends List<?>> rows, WriteOptions options, int groupRows)
            throws IOException {
        Files.createDirectories(path.getParent());
        try (OutputStream out = Files.newOutputStream(path);
                ParquetWriter writer = new ParquetWriter(schema, options, out)) {
            for (int from = 0; from < rows.size(); from += groupRows) {
                Morsel group =
                        Morsel.of(Values.batch(schema, rows.subList(from, Math.min(rows.size(), from + groupRows))));
                for (Batch batch = group.next(); batch != null; batch = group.next()) {
                    writer.write(batch);
                }
                writer.endRowGroup();
            }
            writer.finish();
        }
        return path;
    }
}
