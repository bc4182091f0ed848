package dev.varve.internal.spark.read;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Hands Spark the batches of one task, and closes what they were read from. */
final class BatchReader implements PartitionReader<ColumnarBatch> {
    private final Morsel batches;
    private final Outputs.Output output;
    private final int width;
    private final Runnable release;
    private final ScanMetrics metrics;
    private ColumnarBatch current = new ColumnarBatch(new ColumnVector[0]);

    /** A factory whose readers are all columnar. */
    interface Factory extends PartitionReaderFactory {
        @Override
        default boolean supportColumnarReads(InputPartition partition) {
            return true;
        }

        @Override
        default PartitionReader<InternalRow> createReader(InputPartition partition) {
            throw new UnsupportedOperationException("Varve gives only columnar batches");
        }
    }

    BatchReader(
            Morsel batches,
            StructType stored,
            org.apache.spark.sql.types.StructType wanted,
            ScanMetrics metrics,
            Runnable release) {
        this.batches = batches;
        this.output = Outputs.of(stored, wanted);
        this.width = wanted.size();
        this.metrics = metrics;
        this.release = release;
    }

    @Override
    public boolean next() {
        Batch batch = batches.next();
        while (batch != null && batch.size() == 0) {
            batch = batches.next();
        }
        if (batch == null) {
            return false;
        }
        Vector[] vectors = new Vector[batch.columnCount()];
        Arrays.setAll(vectors, batch::lazyColumn);
        ColumnVector[] columns = new ColumnVector[width];
        Arrays.setAll(columns, output.of(new StructVector(batch.size(), vectors, null))::getChild);
        current = new ColumnarBatch(columns, batch.size());
        return true;
    }

    @Override
    public ColumnarBatch get() {
        return current;
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
        return Metrics.ofTask(metrics);
    }

    @Override
    public void close() {
        release.run();
    }
}
