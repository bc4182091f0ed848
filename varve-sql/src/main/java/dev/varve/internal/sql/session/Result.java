package dev.varve.internal.sql.session;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.runtime.OrderedReader;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a statement gives: rows, which are computed as they are read, or a count. Close it. */
public final class Result implements AutoCloseable {
    private final @Nullable StructType schema;
    private final Morsels rows;
    private final Morsel batches;
    private final long rowCount;
    private final Run run;

    Result(@Nullable StructType schema, Morsels rows, long rowCount, Run run) {
        this.schema = schema;
        this.rows = rows;
        batches = run.execution()
                .own(new OrderedReader(
                        rows, schema().children(), run.execution().cancellation()));
        this.rowCount = rowCount;
        this.run = run;
    }

    public boolean hasRows() {
        return schema != null;
    }

    /** No columns if there are no rows. */
    public StructType schema() {
        return schema == null ? StructType.of() : schema;
    }

    /** In place of this result, before it is read: one whose batches are converted by the threads that compute them. */
    public Result converted(StructType to, Supplier<UnaryOperator<Batch>> steps) {
        return new Result(to, rows.map(morsel -> morsel.map(steps.get())), rowCount, run);
    }

    /** The next batch, which is never empty and stays valid, or null after the last. */
    public @Nullable Batch next() {
        Batch batch = null;
        try {
            batch = Failures.<@Nullable Batch>translate(batches::next);
            return batch;
        } finally {
            if (batch == null) {
                close();
            }
        }
    }

    /** A value of one of the batches, as Spark's shell prints it; null for NULL. */
    public @Nullable String text(Batch batch, int column, int row) {
        DataType type = schema().field(column).type();
        Object value = Values.get(batch.column(column), row, type);
        return value == null ? null : ValueText.display(value, type, zone());
    }

    public ZoneId zone() {
        return run.environment().zone();
    }

    /** How many rows a statement without a result wrote or changed. */
    public long rowCount() {
        return rowCount;
    }

    public List<String> warnings() {
        return run.allWarnings();
    }

    @Override
    public void close() {
        run.execution().close();
    }
}
