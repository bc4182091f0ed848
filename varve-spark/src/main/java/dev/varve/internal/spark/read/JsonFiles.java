package dev.varve.internal.spark.read;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.parquet.ingest.Ingest;
import dev.varve.internal.parquet.io.FileGlob;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Types;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** JSON files as a table of the columns {@code data} and {@code file}. */
public record JsonFiles(Place place, Map<String, String> options)
        implements SupportsRead, Scan, org.apache.spark.sql.connector.read.Batch {
    public static final org.apache.spark.sql.types.StructType SCHEMA =
            Types.toSpark(DeltaField.of(new Field("", Ingest.SCHEMA)));

    @Override
    public String name() {
        return place.toString();
    }

    @Override
    public Column[] columns() {
        return Types.columns(SCHEMA);
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap unused) {
        return () -> this;
    }

    @Override
    public org.apache.spark.sql.types.StructType readSchema() {
        return SCHEMA;
    }

    @Override
    public org.apache.spark.sql.connector.read.Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return JsonSplit.plan(place, FileGlob.list(place.storage(), place.path()), options)
                .toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new Readers();
    }

    private record Readers() implements BatchReader.Factory {
        @Override
        public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
            JsonSplit split = (JsonSplit) partition;
            Storage storage = split.place().storage();
            Ingest records = split.open(storage, Ingest.Mode.CHECKED);
            return new BatchReader(Morsel.inOrder(records), Ingest.SCHEMA, SCHEMA, new ScanMetrics(), () -> {
                records.close();
                Place.release(storage);
            });
        }
    }
}
