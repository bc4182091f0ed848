package dev.varve.internal.sql.change;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.ExpressionBinder;
import dev.varve.internal.sql.bind.Scope;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.load.WrittenRows;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.runtime.Settings;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** INSERT INTO and INSERT OVERWRITE. */
public final class Insert {
    private final Statement.Insert insert;
    private final Run run;
    private final Snapshot table;

    /** The values that the PARTITION clause gives, by column. */
    private final Map<Integer, Constant> fixed = new LinkedHashMap<>();

    private Insert(Statement.Insert insert, Run run) {
        this.insert = insert;
        this.run = run;
        table = run.namespace().target(insert.table());
        insert.partition().forEach(this::fix);
    }

    public static Result run(Statement.Insert insert, Run run) {
        return new Insert(insert, run).write();
    }

    /** The rows to add, with the table's columns. */
    static Bound rows(Statement.Insert insert, Run run) {
        return new Insert(insert, run).bindRows();
    }

    private void fix(String name, Node written) {
        int column = table.schema().indexOf(name);
        if (column < 0 || !table.metadata().isPartitionColumn(column)) {
            throw new VarveException(
                    "NON_PARTITION_COLUMN",
                    "The table is partitioned by " + table.partitionColumns() + ", not by `" + name + "`.");
        }
        Constant value = new ExpressionBinder(run.context(), Scope.EMPTY).constant(written);
        if (value == null) {
            throw new VarveException("NON_FOLDABLE_ARGUMENT", "PARTITION needs a constant for `" + name + "`.");
        }
        DataType type = table.schema().field(column).type();
        Constant stored = Constant.evaluate(new StoreAssignment(run.environment(), false).convert(value, type, name));
        // Delta stores an empty value as NULL, so that is the partition to overwrite.
        fixed.put(column, "".equals(stored.value()) ? Constant.of(null, type) : stored);
    }

    private Result write() {
        Bound rows = bindRows();
        try (Transaction transaction = table.begin()) {
            if (insert.overwrite()) {
                transaction.requireRemovable();
            }
            if (run.namespace().reads(insert.table())) {
                transaction.markRead(null);
            }
            List<AddFile> written = transaction.write(
                    WrittenRows.open(rows, run), run.execution().cancellation());
            if (insert.overwrite()) {
                removeOverwritten(transaction, written);
            }
            run.commitIfChanged(transaction, "WRITE", Map.of("mode", insert.overwrite() ? "Overwrite" : "Append"));
            long count = 0;
            for (AddFile file : written) {
                count += file.rowCount();
            }
            return run.done(count);
        }
    }

    private void removeOverwritten(Transaction transaction, List<AddFile> written) {
        List<ScanPredicate> tests = new ArrayList<>();
        List<AddFile> files = new ArrayList<>(table.files());
        fixed.forEach((column, constant) -> {
            Object value = constant.value();
            Operand operand = Operand.ofColumn(column, constant.type());
            tests.add(
                    value == null
                            ? new ScanPredicate.IsNull(operand)
                            : new ScanPredicate.Comparison(operand, ScanPredicate.Operator.EQUAL, value));
            files.removeIf(file ->
                    !Objects.deepEquals(value, Values.get(table.partitionValue(file, column), 0, constant.type())));
        });
        transaction.markRead(tests.isEmpty() ? null : new ScanPredicate.And(tests));
        boolean dynamic = "dynamic".equalsIgnoreCase(run.session().settings().get(Settings.OVERWRITE_MODE));
        transaction.remove(dynamic && !table.partitionColumns().isEmpty() ? table.filesBeside(written) : files);
    }

    private Bound bindRows() {
        List<Field> open = new ArrayList<>(table.schema().fields());
        fixed.keySet().forEach(column -> open.remove(table.schema().field(column)));
        List<Field> listed = Lists.map(
                insert.columns(), name -> table.schema().field(StoreAssignment.position(table.schema(), name)));
        Bound query = run.bind(withoutDefaults(insert.query()));
        if (!listed.isEmpty() && listed.size() != query.columns().size()) {
            throw new VarveException(
                    "INSERT_COLUMN_ARITY_MISMATCH."
                            + (listed.size() < query.columns().size() ? "TOO_MANY" : "NOT_ENOUGH") + "_DATA_COLUMNS",
                    "The statement lists " + insert.columns() + ", but each row has "
                            + query.columns().size() + " values.");
        }
        if (!insert.byName()) {
            query = StoreAssignment.byPosition(
                    query, new StructType(listed.isEmpty() ? open : listed), run.environment());
        }
        if (fixed.isEmpty() && listed.isEmpty() && !insert.byName()) {
            return query;
        }
        List<String> names = query.names();
        List<Expression> values = new ArrayList<>(query.columns());
        fixed.forEach((column, value) -> {
            String name = table.schema().field(column).name();
            if (names.stream().anyMatch(name::equalsIgnoreCase)) {
                throw new VarveException(
                        "STATIC_PARTITION_COLUMN_IN_INSERT_COLUMN_LIST",
                        "`" + name + "` gets its value from PARTITION. Leave it out of the rows.");
            }
            names.add(name);
            values.add(value);
        });
        return StoreAssignment.byName(Bound.of(query.plan(), names, values), table.schema(), run.environment());
    }

    private static Query withoutDefaults(Query query) {
        if (!(query instanceof Query.Select select && select.from() instanceof Relation.Values values)) {
            return query;
        }
        Node absent = new Node.Literal(null, Primitive.VOID);
        List<List<Node>> rows = Lists.map(
                values.rows(),
                row -> Lists.map(row, node -> StoreAssignment.isDefault(node, StructType.of()) ? absent : node));
        return new Query.Select(
                select.distinct(),
                select.items(),
                new Relation.Values(rows, values.position()),
                select.where(),
                select.groupBy(),
                select.having(),
                select.windows(),
                select.qualify());
    }
}
