package dev.varve.internal.delta;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.data.TableFile;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.LogState;
import dev.varve.internal.delta.log.Protocol;
import dev.varve.internal.delta.log.RemoveFile;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.read.DataFile;
import dev.varve.internal.parquet.read.ParquetScan;
import dev.varve.internal.parquet.read.ScanRequest;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One version of a table. It never changes. */
public final class Snapshot {
    private static final int ASSUMED_ROW_BYTES = 100;
    private static final int ESTIMATE_SAMPLE_FILES = 64;

    private final DeltaTable table;
    private final LogState state;

    Snapshot(DeltaTable table, LogState state) {
        TableRules.checkReadable(table.location(), state.protocol());
        this.table = table;
        this.state = state;
    }

    LogState state() {
        return state;
    }

    public long version() {
        return state.version();
    }

    public Protocol protocol() {
        return state.protocol();
    }

    public TableMetadata metadata() {
        return state.metadata();
    }

    public StructType schema() {
        return state.metadata().schema();
    }

    public List<String> partitionColumns() {
        return state.metadata().partitionColumns();
    }

    public Map<String, String> properties() {
        return state.metadata().properties();
    }

    /** The last version that an application recorded with {@link Transaction#recordApplication}, or null. */
    public @Nullable Long applicationVersion(String id) {
        return state.applications().get(id);
    }

    /** Oldest first. */
    public List<AddFile> files() {
        return state.files().files();
    }

    /** The files in which some row may make the predicate true. */
    public List<AddFile> files(ScanPredicate predicate) {
        return files().stream().filter(file -> mayMatch(file, predicate)).toList();
    }

    List<RemoveFile> tombstonesSince(long millis) {
        return state.files().tombstones().stream()
                .filter(file -> file.deletedMillis() > millis)
                .toList();
    }

    boolean mayMatch(AddFile file, ScanPredicate predicate) {
        return dataFile(file).mayMatch(predicate, schema());
    }

    /** The value of a partition column in a file, as a vector of one row. */
    public Vector partitionValue(AddFile file, int column) {
        return requireNonNull(dataFile(file).partitionValue(column));
    }

    /** The values of the partition columns in a file, boxed so that those of one partition are equal. */
    public List<@Nullable Object> partition(AddFile file) {
        List<@Nullable Object> values = new ArrayList<>();
        for (String name : partitionColumns()) {
            int column = schema().indexOf(name);
            Object value = Values.get(
                    partitionValue(file, column), 0, schema().field(column).type());
            values.add(value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
        }
        return values;
    }

    /** The files in those partitions that the given files are in. */
    public List<AddFile> filesBeside(List<AddFile> others) {
        Set<List<@Nullable Object>> partitions = new HashSet<>();
        others.forEach(file -> partitions.add(partition(file)));
        return files().stream()
                .filter(file -> partitions.contains(partition(file)))
                .toList();
    }

    public String location() {
        return table.location();
    }

    public long sizeInBytes() {
        long bytes = 0;
        for (AddFile file : files()) {
            bytes += file.size();
        }
        return bytes;
    }

    /** For planning only: it extrapolates from a sample of the files. */
    public long estimatedRows() {
        List<AddFile> files = files();
        double rows = 0;
        double bytes = 0;
        for (int i = 0; i < files.size(); i += 1 + files.size() / ESTIMATE_SAMPLE_FILES) {
            AddFile file = files.get(i);
            rows += (double) (file.rowCount() >= 0 ? file.rowCount() : file.size() / ASSUMED_ROW_BYTES);
            bytes += (double) file.size();
        }
        return bytes == 0 ? 0 : Math.round(rows / bytes * (double) sizeInBytes());
    }

    /** Scans the table. In a row's identity, the file is a position in {@link #files()}. */
    public Morsels scan(ScanRequest request) {
        return scan(files(), request);
    }

    /** Scans some of the files. In a row's identity, the file is a position in that list. */
    public Morsels scan(List<AddFile> files, ScanRequest request) {
        List<DataFile> dataFiles = new ArrayList<>(files.size());
        for (AddFile file : files) {
            dataFiles.add(dataFile(file));
        }
        return ParquetScan.open(table.storage(), schema(), TableFile.mapping(metadata()), dataFiles, request);
    }

    public TableFile dataFile(AddFile file) {
        return new TableFile(table.storage(), table.location(), metadata(), file);
    }

    /** Starts a change to this version. A table that Varve cannot write safely is refused here, by feature. */
    public Transaction begin() {
        TableRules.checkWritable(table.location(), protocol(), metadata());
        return new Transaction(table, this, metadata());
    }

    /** Starts the change that gives the table a new definition and none of these rows. */
    public Transaction replace(TableDefinition definition) {
        TableRules.checkWritable(table.location(), protocol(), metadata());
        Transaction transaction = new Transaction(table, this, TableRules.define(definition, metadata()));
        transaction.markRead(null);
        transaction.remove(files());
        return transaction;
    }
}
