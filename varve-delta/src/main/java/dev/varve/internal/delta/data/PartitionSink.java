package dev.varve.internal.delta.data;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.parquet.write.RollingWriter;
import dev.varve.internal.parquet.write.WrittenFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a write. The first few partitions that it meets stream into files. The rows of any others are
 * held back and written a partition at a time, so that neither open files nor memory grow with their number.
 */
public final class PartitionSink implements BatchSink, AutoCloseable {
    private static final int MAX_OPEN_FILES = 8;
    private static final long MAX_HELD_BYTES = Runtime.getRuntime().maxMemory() / 8 / Workers.COUNT;

    private final DataWriter writer;
    private final Map<List<@Nullable String>, RollingWriter> streams = new LinkedHashMap<>();
    private final Map<List<@Nullable String>, StructBuilder> held = new LinkedHashMap<>();
    private final List<AddFile> files = new ArrayList<>();
    private long heldBytes;

    PartitionSink(DataWriter writer) {
        this.writer = writer;
    }

    @Override
    public void startMorsel(int ordinal) {
        for (RollingWriter stream : streams.values()) {
            stream.startMorsel(ordinal);
        }
    }

    @Override
    public void accept(Batch batch) {
        NotNullCheck.check(batch, writer.table().root());
        Batch stored = batch.project(writer.storedColumns());
        if (writer.partitionColumns().length == 0) {
            write(List.of(), stored);
            return;
        }
        List<DeltaField> columns = new ArrayList<>();
        for (int column : writer.partitionColumns()) {
            columns.add(writer.table().root().children().get(column));
        }
        Batch keys = batch.project(writer.partitionColumns());
        GroupTable groups =
                new GroupTable(columns.stream().map(DeltaField::type).toList());
        Buckets buckets = Buckets.of(groups.groups(keys), batch.size(), groups.size());
        for (int group = 0; group < groups.size(); group++) {
            int[] rows = buckets.rowsOf(group);
            write(partitionOf(keys, rows[0], columns), stored.select(rows));
        }
    }

    private static List<@Nullable String> partitionOf(Batch keys, int row, List<DeltaField> columns) {
        List<@Nullable String> values = new ArrayList<>();
        for (DeltaField column : columns) {
            String value = PartitionValues.format(keys.column(values.size()), row, column.type());
            if (value == null && !column.nullable()) {
                throw new VarveException(
                        "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
                        "The partition column " + column.name()
                                + " is NOT NULL, and Delta stores an empty value as NULL. Nothing was written.");
            }
            values.add(value);
        }
        return values;
    }

    private void write(List<@Nullable String> partition, Batch rows) {
        RollingWriter stream = streams.get(partition);
        if (stream == null && streams.size() < MAX_OPEN_FILES) {
            stream = writer.open(partition);
            streams.put(partition, stream);
        }
        if (stream != null) {
            stream.accept(rows);
        } else {
            hold(partition, rows);
        }
    }

    private void hold(List<@Nullable String> partition, Batch rows) {
        StructBuilder builder = held.get(partition);
        if (builder == null) {
            builder = new StructBuilder(writer.storedSchema().children(), rows.size());
            held.put(partition, builder);
        } else {
            heldBytes -= builder.retainedBytes();
        }
        Vector[] columns = new Vector[rows.columnCount()];
        Arrays.setAll(columns, rows::column);
        builder.appendAll(new StructVector(rows.size(), columns, null));
        heldBytes += builder.retainedBytes();
        if (heldBytes > MAX_HELD_BYTES) {
            writeHeld();
        }
    }

    private void writeHeld() {
        for (Map.Entry<List<@Nullable String>, StructBuilder> partition : held.entrySet()) {
            try (RollingWriter file = writer.open(partition.getKey())) {
                Morsel rows = Morsel.of(partition.getValue().buildRows());
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    file.accept(batch);
                }
                finish(partition.getKey(), file);
            }
        }
        held.clear();
        heldBytes = 0;
    }

    @Override
    public void finish() {
        for (Map.Entry<List<@Nullable String>, RollingWriter> stream : streams.entrySet()) {
            finish(stream.getKey(), stream.getValue());
        }
        writeHeld();
    }

    private void finish(List<@Nullable String> partition, RollingWriter stream) {
        stream.finish();
        for (WrittenFile file : stream.files()) {
            files.add(writer.describe(file, partition));
        }
    }

    List<AddFile> files() {
        return files;
    }

    @Override
    public void close() {
        for (RollingWriter stream : streams.values()) {
            stream.close();
        }
    }
}
