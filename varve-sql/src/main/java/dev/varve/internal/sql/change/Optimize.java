package dev.varve.internal.sql.change;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.ExpressionBinder;
import dev.varve.internal.sql.execute.Executor;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Evaluator;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Subquery;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** OPTIMIZE: rewrites small files as large ones, whose shredding the writer chooses anew from all their rows. */
public final class Optimize {
    private static final long TARGET_BYTES = WriteOptions.DEFAULT.targetFileBytes();
    private static final StructType RESULT = StructType.of(
            new Field("path", STRING),
            new Field(
                    "metrics",
                    StructType.of(new Field("numFilesAdded", BIGINT), new Field("numFilesRemoved", BIGINT))));

    private final Statement.Optimize optimize;
    private final Run run;
    private final ChangedTable table;

    private Optimize(Statement.Optimize optimize, Run run) {
        this.optimize = optimize;
        this.run = run;
        table = new ChangedTable(new Statement.Target(optimize.table()), run);
    }

    public static Result run(Statement.Optimize optimize, Run run) {
        return new Optimize(optimize, run).rewrite();
    }

    private Result rewrite() {
        List<Expression> keys = Lists.map(optimize.zOrderBy(), this::key);
        Collection<List<AddFile>> partitions = partitions();
        try (Transaction transaction = table.snapshot.begin()) {
            transaction.markRearrangement();
            long added = 0;
            long removed = 0;
            for (List<AddFile> partition : partitions) {
                List<List<AddFile>> groups = keys.isEmpty() ? bins(partition) : List.of(partition);
                for (List<AddFile> files : groups) {
                    transaction.remove(files);
                    removed += files.size();
                }
                // One morsel goes to one writer, which keeps its rows together and in order.
                Morsels rows = Morsels.of(groups.size(), index -> read(groups.get(index), keys));
                added += transaction.write(rows, run.execution().cancellation()).size();
            }
            run.commitIfChanged(
                    transaction, "OPTIMIZE", Map.of("zOrderBy", Json.arrayText(Lists.map(keys, Expression::toString))));
            return run.rows(RESULT, List.of(List.of(table.snapshot.location(), List.of(added, removed))));
        }
    }

    private Morsel read(List<AddFile> files, List<Expression> keys) {
        Plan scan = table.scan(files);
        Plan rows = keys.isEmpty() ? scan : new ZOrder(scan, files, run).sort(keys);
        return new Executor(run.execution()).read(new Bound(rows, table.columns).optimized(run.environment()));
    }

    private Expression key(Node written) {
        Expression key = new ExpressionBinder(table.context, table.scope).scalar(written, "ZORDER BY");
        if (key instanceof Column column && isPartitionColumn(column)) {
            throw new VarveException(
                    "DELTA_ZORDERING_ON_PARTITION_COLUMN",
                    key + " is a partition column, so each file has one value of it already.");
        }
        if (key.type().isNested() || key.has(Subquery.class)) {
            throw new VarveException(
                    "DELTA_ZORDERING_ON_COLUMN_WITHOUT_STATS",
                    "Files cannot be skipped by " + key + ". Name a scalar column, field or variant path.");
        }
        return key;
    }

    private boolean isPartitionColumn(Column column) {
        return table.snapshot.metadata().isPartitionColumn(table.columns.indexOf(column));
    }

    /** The files of each partition that the statement's condition holds for. */
    private Collection<List<AddFile>> partitions() {
        Node where = optimize.where();
        Expression condition = where == null
                ? Constant.TRUE
                : new ExpressionBinder(table.context, table.scope).condition(where, "WHERE");
        List<Column> columns = List.copyOf(condition.columns());
        if (!columns.stream().allMatch(this::isPartitionColumn) || condition.has(Subquery.class)) {
            throw new VarveException(
                    "DELTA_NON_PARTITION_COLUMN_REFERENCE",
                    "The condition of OPTIMIZE can only use the partition columns, " + table.snapshot.partitionColumns()
                            + ".");
        }
        Map<List<@Nullable Object>, List<AddFile>> partitions = new LinkedHashMap<>();
        for (AddFile file : table.snapshot.files()) {
            partitions
                    .computeIfAbsent(table.snapshot.partition(file), _ -> new ArrayList<>())
                    .add(file);
        }
        Evaluator test = condition.compile(columns);
        partitions.values().removeIf(files -> {
            Vector[] values = new Vector[columns.size()];
            Arrays.setAll(
                    values,
                    i -> table.snapshot.partitionValue(files.getFirst(), table.columns.indexOf(columns.get(i))));
            return Selections.whereTrue(test.evaluate(new Batch(1, values))).length == 0;
        });
        return partitions.values();
    }

    /** Runs of files that are worth rewriting together. They keep the table's order, which is often that of time. */
    private List<List<AddFile>> bins(List<AddFile> partition) {
        List<List<AddFile>> bins = new ArrayList<>();
        long bytes = 0;
        for (AddFile file : partition) {
            if (optimize.full() || file.size() < TARGET_BYTES / 2 || file.deletionVector() != null) {
                if (bins.isEmpty() || bytes + file.size() > TARGET_BYTES) {
                    bins.add(new ArrayList<>());
                    bytes = 0;
                }
                bins.getLast().add(file);
                bytes += file.size();
            }
        }
        bins.removeIf(
                bin -> bin.size() == 1 && !optimize.full() && bin.getFirst().deletionVector() == null);
        return bins;
    }
}
