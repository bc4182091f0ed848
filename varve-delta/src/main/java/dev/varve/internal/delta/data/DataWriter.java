package dev.varve.internal.delta.data;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.shred.ShreddingOptions;
import dev.varve.internal.parquet.write.RollingWriter;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.internal.parquet.write.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Writes rows into new data files of a table, on all cores. The files and their names are durable on return. */
public final class DataWriter {
    private static final String FILE_PREFIX = "part-";
    private static final String FILE_SUFFIX = ".varve.parquet";

    private final Storage storage;
    private final String location;
    private final String prefix;
    private final TableMetadata table;
    private final int[] storedColumns;
    private final int[] partitionColumns;
    private final StructType storedSchema;
    private final WriteOptions options;
    private final Queue<String> paths = new ConcurrentLinkedQueue<>();

    /** @param tag starts each file's name, so that the files of a write by many processes can be found again */
    public DataWriter(Storage storage, String location, TableMetadata table, boolean shred, String tag) {
        this.prefix = FILE_PREFIX + tag;
        this.storage = storage;
        this.location = location;
        this.table = table;
        StructType schema = table.schema();
        partitionColumns = new int[table.partitionColumns().size()];
        List<DeltaField> stored = new ArrayList<>();
        int[] positions = new int[schema.size()];
        for (int column = 0; column < schema.size(); column++) {
            if (!table.isPartitionColumn(column)) {
                positions[stored.size()] = column;
                stored.add(table.root().children().get(column));
            }
            for (int i = 0; i < partitionColumns.length; i++) {
                if (table.partitionColumns()
                        .get(i)
                        .equalsIgnoreCase(schema.field(column).name())) {
                    partitionColumns[i] = column;
                }
            }
        }
        storedColumns = Rows.trim(positions, stored.size());
        Map<List<String>, Integer> fieldIds = new HashMap<>();
        storedSchema = (StructType) storedType(DeltaField.root(stored), List.of(), fieldIds);
        WriteOptions configured =
                WriteOptions.fromProperties(table.properties()).withFieldIds(fieldIds);
        options = shred ? configured : configured.withShredding(ShreddingOptions.OFF);
    }

    /** Whether a file's name is one that a writer with this tag gives. Every tag starts with the empty one. */
    public static boolean isOwnName(String name, String tag) {
        return name.startsWith(FILE_PREFIX + tag) && name.endsWith(FILE_SUFFIX);
    }

    /** The type under its names in files. Collects the field ids, if the table maps columns. */
    private DataType storedType(DeltaField field, List<String> path, Map<List<String>, Integer> fieldIds) {
        List<Field> children = new ArrayList<>();
        for (DeltaField child : field.children()) {
            List<String> childPath = new ArrayList<>(path);
            childPath.add(table.storedName(child));
            if (table.mapsColumns() && child.fieldId() != SchemaNode.NO_FIELD_ID) {
                fieldIds.put(childPath, child.fieldId());
            }
            children.add(new Field(table.storedName(child), storedType(child, childPath, fieldIds), child.nullable()));
        }
        return switch (field.type()) {
            case ArrayType _ -> new ArrayType(children.get(0).type());
            case MapType _ ->
                new MapType(children.get(0).type(), children.get(1).type());
            case StructType _ -> new StructType(children);
            default -> field.type();
        };
    }

    /** Reads the stream to its end, without closing it. After a failure, call {@link #discard}. */
    public List<AddFile> write(Morsels rows, Cancellation cancellation) {
        Queue<PartitionSink> sinks = new ConcurrentLinkedQueue<>();
        try {
            Workers.drain(rows, cancellation, () -> {
                PartitionSink sink = new PartitionSink(this);
                sinks.add(sink);
                return sink;
            });
        } finally {
            for (PartitionSink sink : sinks) {
                sink.close();
            }
        }
        List<AddFile> files = new ArrayList<>();
        for (PartitionSink sink : sinks) {
            files.addAll(sink.files());
        }
        syncFolders();
        return files;
    }

    /** A sink for a caller that pushes its rows from one thread. It ends with {@link #finish}, and is always closed. */
    public PartitionSink openSink() {
        return new PartitionSink(this);
    }

    public List<AddFile> finish(PartitionSink sink) {
        sink.finish();
        syncFolders();
        return sink.files();
    }

    private void syncFolders() {
        Set<String> synced = new HashSet<>();
        for (String path : paths) {
            String folder = path.substring(0, path.lastIndexOf('/'));
            try {
                if (synced.add(folder)) {
                    storage.syncFolder(folder);
                }
            } catch (IOException e) {
                throw StorageErrors.cannotWrite(folder, e);
            }
        }
    }

    /** Deletes every file that this writer has made. */
    public void discard() {
        for (String path : paths) {
            storage.discard(path);
        }
    }

    TableMetadata table() {
        return table;
    }

    int[] storedColumns() {
        return storedColumns;
    }

    int[] partitionColumns() {
        return partitionColumns;
    }

    StructType storedSchema() {
        return storedSchema;
    }

    RollingWriter open(List<@Nullable String> partition) {
        StringBuilder path = new StringBuilder(location);
        for (int i = 0; i < partitionColumns.length; i++) {
            path.append('/').append(PartitionValues.folderName(partitionKey(i), partition.get(i)));
        }
        String folder = path.toString();
        try {
            storage.createFolder(folder);
        } catch (IOException e) {
            throw StorageErrors.cannotWrite(folder, e);
        }
        return new RollingWriter(storedSchema, options, storage, () -> {
            String file = folder + "/" + prefix + FileNames.uniqueId() + FILE_SUFFIX;
            paths.add(file);
            return file;
        });
    }

    AddFile describe(WrittenFile file, List<@Nullable String> partition) {
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < partitionColumns.length; i++) {
            String value = partition.get(i);
            if (value != null) {
                values.put(partitionKey(i), value);
            }
        }
        return new AddFile(
                FileNames.escape(file.path().substring(location.length() + 1), "-_./="),
                values,
                file.summary().bytes(),
                System.currentTimeMillis(),
                StatisticsWriter.toJson(file.summary()),
                null);
    }

    private String partitionKey(int position) {
        return table.storedName(table.root().children().get(partitionColumns[position]));
    }
}
