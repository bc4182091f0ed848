package dev.varve.internal.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.ingest.JsonTextVector;
import dev.varve.variant.Variant;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Writes test files, and reads them back with DuckDB. */
final class WrittenFiles {
    static final StructType VARIANTS = StructType.of(new Field("data", Primitive.VARIANT));

    private WrittenFiles() {}

    static JsonTextVector text(List<String> documents) {
        return new JsonTextVector(Values.vector(Primitive.STRING, documents).asBytes());
    }

    static FileSummary write(Path file, StructType schema, WriteOptions options, Batch... batches) throws IOException {
        try (OutputStream out = Files.newOutputStream(file);
                ParquetWriter writer = new ParquetWriter(schema, options, out)) {
            for (Batch batch : batches) {
                writer.write(batch);
            }
            return writer.finish();
        }
    }

    /** The first column of a query, in which {@code FILE} stands for the path. */
    static List<String> query(Path file, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql.replace("FILE", "'" + file + "'"))) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        }
        return rows;
    }

    /** Asserts that DuckDB finds these documents. It keeps a decimal's padding, which printing them again removes. */
    static void assertHolds(Path file, List<String> documents) throws SQLException {
        List<String> rows = query(file, "SELECT data::JSON FROM read_parquet(FILE)");
        assertThat(rows).hasSameSizeAs(documents);
        for (int row = 0; row < rows.size(); row++) {
            assertThat(canonical(rows.get(row))).as("row %d", row).isEqualTo(canonical(documents.get(row)));
        }
    }

    /** DuckDB does not tell the variant null from SQL NULL. */
    static String canonical(String json) {
        return json == null ? "null" : Variant.parseJson(json).toJson();
    }
}
