package dev.varve.internal.delta;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.ScanOptions;
import dev.varve.internal.parquet.read.ScanRequest;
import dev.varve.variant.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes and reads tables for the tests. */
final class Tables {
    static final StructType EVENTS =
            StructType.of(new Field("id", Primitive.BIGINT), new Field("v", Primitive.VARIANT));

    private Tables() {}

    static DeltaTable at(Path folder) {
        return DeltaTable.at(Storage.LOCAL, folder.toString());
    }

    static DeltaTable create(Path folder, TableDefinition definition) {
        DeltaTable table = at(folder);
        try (Transaction create = table.create(definition)) {
            create.commit("CREATE TABLE", Map.of());
        }
        return table;
    }

    static List<Object> event(long id) {
        return List.of(id, Variant.parseJson("{\"user\":{\"n\":" + id + "},\"name\":\"u" + id + "\"}"));
    }

    static void write(Transaction transaction, List<? extends List<?>> rows) {
        transaction.write(Morsels.of(List.of(Values.batch(transaction.schema(), rows))), new Cancellation());
    }

    static CommitResult append(DeltaTable table, List<? extends List<?>> rows) {
        return change(table, transaction -> write(transaction, rows));
    }

    static CommitResult change(DeltaTable table, Consumer<Transaction> change) {
        try (Transaction transaction = table.snapshot().begin()) {
            change.accept(transaction);
            return transaction.commit("WRITE", Map.of());
        }
    }

    static List<List<Object>> rows(Snapshot snapshot) {
        List<List<Object>> rows = new ArrayList<>();
        StructType schema = snapshot.schema();
        try (Morsels morsels = snapshot.scan(ScanRequest.all(schema, ScanOptions.DEFAULT))) {
            for (Morsel morsel = morsels.next(); morsel != null; morsel = morsels.next()) {
                for (Batch batch = morsel.next(); batch != null; batch = morsel.next()) {
                    for (int row = 0; row < batch.size(); row++) {
                        List<Object> values = new ArrayList<>();
                        for (Field field : schema.fields()) {
                            values.add(Values.get(batch.column(values.size()), row, field.type()));
                        }
                        rows.add(values);
                    }
                }
            }
        }
        return rows;
    }

    static List<Object> ids(Snapshot snapshot) {
        return rows(snapshot).stream().map(row -> row.get(0)).toList();
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
