package dev.varve.internal.spark.write;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.read.Predicates;
import dev.varve.internal.spark.read.RowFilter;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.jspecify.annotations.Nullable;

/** An append to a table or an overwrite of it, or the first rows of one that is being created. */
public final class TableWrite implements SupportsOverwriteV2, SupportsDynamicOverwrite, Write, BatchWrite {
    private final Place place;
    private final @Nullable Snapshot base;
    private final Transaction transaction;
    private @Nullable ScanPredicate overwritten;
    private boolean dynamic;

    /** @param base null if the transaction defines the table; its owner then commits it */
    public TableWrite(Place place, @Nullable Snapshot base, Transaction transaction) {
        place.requireAtomicCommits();
        this.place = place;
        this.base = base;
        this.transaction = transaction;
    }

    /** Only whole partitions can be replaced. */
    @Override
    public boolean canOverwrite(Predicate[] predicates) {
        return Predicates.operands(new Predicates(transaction.schema()).all(List.of(predicates))).stream()
                .allMatch(operand -> operand != null && transaction.metadata().isPartitionColumn(operand.column()));
    }

    @Override
    public WriteBuilder overwrite(Predicate[] predicates) {
        if (!canOverwrite(predicates)) {
            throw new VarveException(
                    "DELTA_REPLACE_WHERE_MISMATCH",
                    "An overwrite can only compare the partition columns, "
                            + transaction.metadata().partitionColumns() + ", with constants, but has "
                            + Arrays.toString(predicates) + ".");
        }
        if (base != null) {
            transaction.requireRemovable();
            overwritten = new Predicates(base.schema()).all(List.of(predicates));
        }
        return this;
    }

    @Override
    public WriteBuilder overwriteDynamicPartitions() {
        return keepingUnwrittenPartitions().truncate();
    }

    /** Makes an overwrite replace only the partitions that get rows. */
    public TableWrite keepingUnwrittenPartitions() {
        dynamic = !transaction.metadata().partitionColumns().isEmpty();
        return this;
    }

    @Override
    public Write build() {
        return this;
    }

    @Override
    public BatchWrite toBatch() {
        return this;
    }

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
        return Destination.of(place, transaction);
    }

    /** Attempts cannot clash, and the coordinator would fail the job if one died after it was allowed to commit. */
    @Override
    public boolean useCommitCoordinator() {
        return false;
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
        List<AddFile> written = files(List.of(messages));
        transaction.add(written);
        if (base == null) {
            return;
        }
        if (overwritten != null) {
            transaction.markRead(overwritten);
            transaction.remove(dynamic ? base.filesBeside(written) : partitions(base, overwritten));
        }
        if (transaction.changesFiles()) {
            Jobs.commit(transaction, "WRITE", Map.of("mode", overwritten == null ? "Append" : "Overwrite"));
        }
    }

    static List<AddFile> files(List<? extends WriterCommitMessage> messages) {
        return messages.stream()
                .flatMap(message -> ((TaskWriter.Written) message).files().files().stream())
                .toList();
    }

    private static List<AddFile> partitions(Snapshot table, ScanPredicate predicate) {
        RowFilter filter = new RowFilter(table.schema(), ZoneOffset.UTC);
        return table.files().stream()
                .filter(file -> {
                    Vector[] values = new Vector[table.schema().size()];
                    Arrays.setAll(values, column -> new LazyVector(1, rows -> table.partitionValue(file, column)));
                    return filter.apply(predicate, new Batch(1, values)).size() == 1;
                })
                .toList();
    }

    /** Spark also calls this when the commit fails. The transaction knows whether it may stand all the same. */
    @Override
    public void abort(WriterCommitMessage[] messages) {
        transaction.close();
    }
}
