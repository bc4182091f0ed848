package dev.varve.internal.parquet.read;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.io.FileGlob;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.column.ColumnMapping;
import dev.varve.internal.parquet.read.column.ParquetFile;
import dev.varve.internal.parquet.read.column.ScanCache;
import dev.varve.internal.parquet.read.column.ScanContext;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The Parquet files that a path, folder or glob names, as one table. Its columns are those of all the files, and then
 * those of any {@code name=value} folders.
 */
public final class ParquetFiles {
    private final Storage storage;
    private final StructType schema;
    private final List<DataFile> files = new ArrayList<>();
    private final long rowCount;

    private ParquetFiles(Storage storage, String pattern, List<FileInfo> found, ScanOptions options) {
        this.storage = storage;
        ScanContext context = new ScanContext(storage, options.cache() ? ScanCache.SHARED : null, new ScanMetrics());
        StructType[] schemas = new StructType[found.size()];
        AtomicLong rows = new AtomicLong();
        Workers.forEach(found.size(), position -> {
            ParquetFile file = new ParquetFile(context, found.get(position));
            rows.addAndGet(file.footer().rowCount());
            try {
                schemas[position] = Shape.structOf(file.footer().root());
            } catch (RuntimeException e) {
                throw file.explain(e);
            }
        });
        rowCount = rows.get();
        DataType merged = schemas[0];
        for (int position = 1; position < schemas.length; position++) {
            merged = merge(merged, schemas[position], "", found.get(position).path());
        }
        PartitionFolders folders = new PartitionFolders(pattern, found, (StructType) merged);
        schema = folders.schema();
        for (int position = 0; position < found.size(); position++) {
            files.add(folders.file(position));
        }
    }

    private ParquetFiles(ParquetFiles all, Set<String> excluded) {
        storage = all.storage;
        schema = all.schema;
        files.addAll(all.files);
        files.removeIf(file -> excluded.contains(file.info().path()));
        rowCount = all.rowCount * files.size() / Math.max(1, all.files.size());
    }

    /** {@code pattern} is absolute. Reads every footer. */
    public static ParquetFiles find(Storage storage, String pattern) {
        return find(storage, pattern, ScanOptions.DEFAULT);
    }

    public static ParquetFiles find(Storage storage, String pattern, ScanOptions options) {
        return new ParquetFiles(storage, pattern, FileGlob.list(storage, pattern), options);
    }

    /** The files of several patterns. Folders below the first may name columns. */
    public static ParquetFiles find(Storage storage, List<String> patterns) {
        Set<FileInfo> found = new LinkedHashSet<>();
        for (String pattern : patterns) {
            found.addAll(FileGlob.list(storage, pattern));
        }
        return new ParquetFiles(storage, patterns.getFirst(), List.copyOf(found), ScanOptions.DEFAULT);
    }

    /** The same columns, without the files at these paths. */
    public ParquetFiles without(Set<String> paths) {
        return new ParquetFiles(this, paths);
    }

    public StructType schema() {
        return schema;
    }

    public List<DataFile> files() {
        return files;
    }

    public long estimatedRows() {
        return rowCount;
    }

    public long sizeInBytes() {
        long bytes = 0;
        for (DataFile file : files) {
            bytes += file.info().size();
        }
        return bytes;
    }

    public Morsels scan(ScanRequest request) {
        return ParquetScan.open(storage, schema, ColumnMapping.byName(schema), files, request);
    }

    private static DataType merge(DataType known, DataType added, String column, String path) {
        if (known.equals(added)) {
            return known;
        }
        if (known instanceof StructType left && added instanceof StructType right) {
            List<Field> fields = new ArrayList<>(left.fields());
            for (Field field : right.fields()) {
                int position = left.indexOf(field.name());
                if (position < 0) {
                    fields.add(field);
                } else {
                    Field same = fields.get(position);
                    fields.set(position, new Field(same.name(), merge(same.type(), field.type(), same.name(), path)));
                }
            }
            return new StructType(fields);
        }
        if (known instanceof ArrayType left && added instanceof ArrayType right) {
            return new ArrayType(merge(left.element(), right.element(), column, path));
        }
        if (known instanceof MapType left && added instanceof MapType right) {
            return new MapType(
                    merge(left.key(), right.key(), column, path), merge(left.value(), right.value(), column, path));
        }
        if (known instanceof DecimalType left && added instanceof DecimalType right) {
            int scale = Math.max(left.scale(), right.scale());
            return DecimalType.bounded(Math.max(left.wholeDigits(), right.wholeDigits()) + scale, scale);
        }
        if ((known.isIntegral() && added.isIntegral()) || (known.isFloating() && added.isFloating())) {
            return ((Primitive) known).compareTo((Primitive) added) > 0 ? known : added;
        }
        throw new VarveException(
                "CANNOT_MERGE_SCHEMAS",
                column + " is " + added.sql() + " in " + path + ", but " + known.sql()
                        + " in an earlier file. Read those files apart.");
    }
}
