package dev.varve.internal.delta.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.RemoveFile;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.ParquetScan;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.ExpressionHandler;
import io.delta.kernel.engine.FileReadResult;
import io.delta.kernel.engine.FileSystemClient;
import io.delta.kernel.engine.JsonHandler;
import io.delta.kernel.engine.ParquetHandler;
import io.delta.kernel.exceptions.KernelEngineException;
import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Expression;
import io.delta.kernel.expressions.ExpressionEvaluator;
import io.delta.kernel.expressions.Predicate;
import io.delta.kernel.expressions.PredicateEvaluator;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.DataFileStatus;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Lets Kernel read and write one table's log with Varve's JSON and Parquet code, and without Hadoop. Kernel never scans
 * or writes data for us, so the calls that only those need are refused.
 */
final class VarveEngine implements Engine, JsonHandler, ParquetHandler, ExpressionHandler {
    private final TableFileSystem files;

    private final List<RemoveFile> tombstones;

    /** {@code tombstones} go into any checkpoint that the engine writes. */
    VarveEngine(Storage storage, String location, List<RemoveFile> tombstones) {
        this.files = new TableFileSystem(storage, location);
        this.tombstones = tombstones;
    }

    @Override
    public FileSystemClient getFileSystemClient() {
        return files;
    }

    @Override
    public JsonHandler getJsonHandler() {
        return this;
    }

    @Override
    public ParquetHandler getParquetHandler() {
        return this;
    }

    @Override
    public ExpressionHandler getExpressionHandler() {
        return this;
    }

    @Override
    public CloseableIterator<ColumnarBatch> readJsonFiles(
            CloseableIterator<FileStatus> statuses, StructType schema, Optional<Predicate> hint) {
        return statuses.map(status -> {
            try {
                byte[] lines = files.storage().readAll(files.info(status.getPath()));
                return KernelVector.batch(schema, KernelRows.parse(lines, schema));
            } catch (IOException e) {
                // Kernel tells a missing _last_checkpoint by this cause.
                throw new KernelEngineException("read " + status.getPath(), e);
            }
        });
    }

    @Override
    public void writeJsonFileAtomically(String path, CloseableIterator<Row> rows, boolean overwrite)
            throws IOException {
        try (rows) {
            files.writeAtomically(path, overwrite, out -> {
                while (rows.hasNext()) {
                    out.write((KernelRows.toJson(rows.next()) + "\n").getBytes(UTF_8));
                }
            });
        }
    }

    @Override
    public CloseableIterator<FileReadResult> readParquetFiles(
            CloseableIterator<FileStatus> statuses, StructType schema, Optional<Predicate> hint) throws IOException {
        List<FileReadResult> results = new ArrayList<>();
        for (FileStatus status : statuses.toInMemoryList()) {
            for (Batch batch :
                    ParquetScan.batches(files.storage(), files.info(status.getPath()), KernelRows.typeOf(schema))) {
                Vector[] columns = new Vector[batch.columnCount()];
                Arrays.setAll(columns, batch::lazyColumn);
                Vector structs = new StructVector(batch.size(), columns, null);
                results.add(new FileReadResult(KernelVector.batch(schema, structs), status.getPath()));
            }
        }
        return Utils.toCloseableIterator(results.iterator());
    }

    @Override
    public void writeParquetFileAtomically(String path, CloseableIterator<FilteredColumnarBatch> batches)
            throws IOException {
        try (batches) {
            files.writeAtomically(path, false, out -> KernelRows.writeCheckpoint(batches, tombstones, out));
        }
    }

    @Override
    public ColumnVector createSelectionVector(boolean[] values, int from, int to) {
        long[] flags = new long[to - from];
        Arrays.setAll(flags, i -> values[from + i] ? 1 : 0);
        return new KernelVector(BooleanType.BOOLEAN, LongVector.of(flags), 0, flags.length);
    }

    @Override
    public ColumnarBatch parseJson(ColumnVector json, StructType schema, Optional<ColumnVector> selection) {
        throw notForData();
    }

    @Override
    public CloseableIterator<DataFileStatus> writeParquetFiles(
            String folder, CloseableIterator<FilteredColumnarBatch> batches, List<Column> statisticsColumns) {
        throw notForData();
    }

    @Override
    public ExpressionEvaluator getEvaluator(StructType input, Expression expression, DataType output) {
        throw notForData();
    }

    @Override
    public PredicateEvaluator getPredicateEvaluator(StructType input, Predicate predicate) {
        throw notForData();
    }

    private static UnsupportedOperationException notForData() {
        return new UnsupportedOperationException("Varve scans and writes data without Kernel");
    }
}
