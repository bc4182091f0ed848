package dev.varve.internal.spark.read;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.data.TableFile;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.DataFile;
import dev.varve.internal.parquet.read.ParquetScan;
import dev.varve.internal.parquet.read.ScanOptions;
import dev.varve.internal.parquet.read.ScanRequest;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Shipment;
import dev.varve.internal.spark.cluster.Tasks;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** One scan of a version of a table. Files are skipped here, on the driver; row groups and pages, on the executors. */
final class TableScan implements org.apache.spark.sql.connector.read.Batch, SupportsReportStatistics {
    private static final String CACHE = "spark.varve.cache";

    /** What opening a file is worth when work is shared out. */
    private static final long OPEN_BYTES = 1 << 18;

    private final Place place;
    private final Snapshot snapshot;
    private final org.apache.spark.sql.types.StructType columns;
    private final List<Predicate> predicates;
    private final List<AddFile> files;

    /** One of {@code count} shares of a file's row groups. The driver needs no footer to make them. */
    private record Share(int index, int count) implements Serializable {}

    private record Piece(AddFile file, Share share) {}

    private record Partition(Shipment files, List<Share> shares) implements InputPartition {}

    TableScan(
            Place place, Snapshot snapshot, org.apache.spark.sql.types.StructType columns, List<Predicate> predicates) {
        this.place = place;
        this.snapshot = snapshot;
        this.columns = columns;
        this.predicates = predicates;
        files = snapshot.files(new Predicates(snapshot.schema()).all(predicates));
    }

    @Override
    public org.apache.spark.sql.types.StructType readSchema() {
        return columns;
    }

    @Override
    public String description() {
        List<String> paths = new ArrayList<>();
        addPaths(columns, "", paths);
        return "Varve version " + snapshot.version() + ", files: " + files.size() + " of "
                + snapshot.files().size() + ", paths: " + paths + ", pushed filters: " + predicates;
    }

    private static void addPaths(org.apache.spark.sql.types.StructType struct, String name, List<String> paths) {
        for (StructField field : struct.fields()) {
            if (VariantMetadata.isVariantStruct(struct)) {
                VariantMetadata asked = VariantMetadata.fromMetadata(field.metadata());
                if (asked.castErrorFor().isEmpty()) {
                    paths.add(name + asked.path().substring(1) + " "
                            + field.dataType().sql());
                }
            } else if (field.dataType() instanceof org.apache.spark.sql.types.StructType inner) {
                addPaths(inner, name.isEmpty() ? field.name() : name + "." + field.name(), paths);
            }
        }
    }

    @Override
    public org.apache.spark.sql.connector.read.Batch toBatch() {
        return this;
    }

    @Override
    public ColumnarSupportMode columnarSupportMode() {
        return ColumnarSupportMode.SUPPORTED;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        long target = Tasks.targetBytes(
                files.stream().mapToLong(file -> file.size() + OPEN_BYTES).sum());
        List<Piece> pieces = new ArrayList<>();
        for (AddFile file : files) {
            // Shares well below the target let the tasks come out even.
            int count = (int) Math.min(file.size() / Math.max(OPEN_BYTES, target / 4) + 1, 1 << 16);
            AddFile bare = new AddFile(
                    file.path(),
                    file.partitionValues(),
                    file.size(),
                    file.modifiedMillis(),
                    null,
                    file.deletionVector());
            IntStream.range(0, count).forEach(index -> pieces.add(new Piece(bare, new Share(index, count))));
        }
        return Tasks.group(pieces, piece -> (piece.file.size() + OPEN_BYTES) / piece.share.count, target).stream()
                .map(group -> new Partition(
                        Shipment.of(group.stream().map(Piece::file).toList(), snapshot.metadata()),
                        group.stream().map(Piece::share).toList()))
                .toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        SQLConf settings = SQLConf.get();
        return new Readers(
                place,
                Shipment.of(snapshot.metadata()),
                columns,
                predicates,
                Datetimes.zone(settings.sessionLocalTimeZone()),
                Boolean.parseBoolean(settings.getConfString(CACHE, "false")));
    }

    private record Readers(
            Place place,
            Shipment table,
            org.apache.spark.sql.types.StructType columns,
            List<Predicate> predicates,
            ZoneId zone,
            boolean cache)
            implements BatchReader.Factory {
        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition planned) {
            Partition partition = (Partition) planned;
            TableMetadata metadata = table.metadata();
            StructType schema = metadata.schema();
            Storage storage = place.storage();
            List<DataFile> files = new ArrayList<>();
            for (AddFile file : partition.files.files()) {
                Share share = partition.shares.get(files.size());
                files.add(new TableFile(storage, place.path(), metadata, file).share(share.index, share.count));
            }
            ScanPredicate predicate = new Predicates(schema).all(predicates);
            ScanRequest request = new ScanRequest(
                    Rows.range(0, schema.size()),
                    predicates.isEmpty() ? null : predicate,
                    false,
                    1,
                    new ScanOptions(cache, true),
                    new ScanMetrics());
            RowFilter filter = new RowFilter(schema, zone);
            Morsel batches = Morsel.inOrder(
                            ParquetScan.open(storage, schema, TableFile.mapping(metadata), files, request))
                    .map(batch -> filter.apply(predicate, batch));
            return new BatchReader(batches, schema, columns, request.metrics(), () -> Place.release(storage));
        }
    }

    @Override
    public Statistics estimateStatistics() {
        return new Statistics() {
            @Override
            public OptionalLong sizeInBytes() {
                double factor = SQLConf.get().fileCompressionFactor();
                return OptionalLong.of((long) (factor
                        * (double) files.stream().mapToLong(AddFile::size).sum()));
            }

            @Override
            public OptionalLong numRows() {
                return OptionalLong.empty();
            }
        };
    }

    @Override
    public CustomMetric[] supportedCustomMetrics() {
        return Metrics.all();
    }

    @Override
    public CustomTaskMetric[] reportDriverMetrics() {
        return Metrics.ofDriver((long) snapshot.files().size() - files.size());
    }

    /** Spark reuses an exchange between equal scans. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableScan scan && identity().equals(scan.identity());
    }

    @Override
    public int hashCode() {
        return identity().hashCode();
    }

    private List<Object> identity() {
        return List.of(place.toString(), snapshot.metadata().id(), snapshot.version(), columns, predicates);
    }
}
