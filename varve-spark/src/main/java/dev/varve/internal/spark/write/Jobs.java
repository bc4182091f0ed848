package dev.varve.internal.spark.write;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.delta.CommitResult;
import dev.varve.internal.delta.LoadedFiles;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.TableDefinition;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.parquet.ingest.Ingest;
import dev.varve.internal.parquet.io.FileGlob;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.read.JsonSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.slf4j.LoggerFactory;

/** Writes that run as Spark jobs of their own. */
public final class Jobs {
    private static final StructType DOCUMENTS = StructType.of(Ingest.SCHEMA.field(0));

    private Jobs() {}

    public static CommitResult commit(Transaction transaction, String operation, Map<String, String> parameters) {
        CommitResult result = transaction.commit(operation, parameters);
        warn(result.warnings());
        return result;
    }

    private static void warn(List<String> warnings) {
        warnings.forEach(LoggerFactory.getLogger(Jobs.class)::warn);
    }

    /** Creates a table of a data frame's rows. */
    public static void create(Place place, TableDefinition definition, Dataset<Row> rows) {
        place.requireAtomicCommits();
        try (Transaction transaction = place.table().create(definition)) {
            Destination destination = Destination.of(place, transaction);
            run(
                    rows.queryExecution()
                            .toRdd()
                            .toJavaRDD()
                            .mapPartitions(part -> List.of(new TaskWriter(destination)
                                            .run(writer -> part.forEachRemaining(writer::write)))
                                    .iterator()),
                    transaction);
            commit(transaction, "CREATE TABLE AS SELECT", Map.of());
        }
    }

    /**
     * Loads the JSON files that a table has not loaded yet, as COPY INTO does, and creates it if need be. Each task shreds
     * straight from the text, so no record ever becomes one of Spark's rows.
     *
     * @return the number of rows added
     */
    public static long load(Place place, Place source, Map<String, String> options, boolean force) {
        place.requireAtomicCommits();
        Snapshot table = place.table().find();
        if (table != null && !table.schema().children().equals(DOCUMENTS.children())) {
            throw new VarveException(
                    "DELTA_METADATA_MISMATCH",
                    "A load needs a table of one VARIANT column, but " + place + " is "
                            + table.schema().sql()
                            + ". Read the files with format(\"varve-json\"), and insert a query of them.");
        }
        List<FileInfo> files = new ArrayList<>(FileGlob.list(source.storage(), source.path()));
        LoadedFiles loaded = new LoadedFiles(source.storage(), table);
        Set<String> skipped = loaded.alreadyLoaded(files, force);
        files.removeIf(file -> skipped.contains(file.path()));
        warn(loaded.warnings());
        if (files.isEmpty()) {
            return 0;
        }
        List<JsonSplit> splits = JsonSplit.plan(source, files, options);
        try (Transaction transaction =
                table == null ? place.table().create(new TableDefinition(DOCUMENTS)) : table.begin()) {
            Destination destination = Destination.of(place, transaction);
            run(
                    JavaSparkContext.fromSparkContext(SparkSession.active().sparkContext())
                            .parallelize(splits, splits.size())
                            .map(split -> new TaskWriter(destination).run(writer -> ingest(split, writer))),
                    transaction);
            // A file that gave no rows may have been read with the wrong options, so it can be tried again.
            if (transaction.changesFiles()) {
                loaded.record(transaction);
            } else if (table != null) {
                return 0;
            }
            return commit(transaction, "COPY INTO", Map.of()).rowsAdded();
        }
    }

    private static void ingest(JsonSplit split, TaskWriter writer) {
        Storage storage = split.place().storage();
        try (Ingest records = split.open(storage, Ingest.Mode.DEFERRED)) {
            Morsel batches = Morsel.inOrder(records);
            for (Batch batch; (batch = batches.next()) != null; ) {
                TaskContext.get().killTaskIfInterrupted();
                writer.write(batch.project(new int[] {0}));
            }
        } finally {
            Place.release(storage);
        }
    }

    private static void run(JavaRDD<TaskWriter.Written> tasks, Transaction transaction) {
        transaction.add(TableWrite.files(tasks.collect()));
    }
}
