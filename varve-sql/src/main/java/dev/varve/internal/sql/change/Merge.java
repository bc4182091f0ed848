package dev.varve.internal.sql.change;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Position;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.ast.Statement.Merge.Clause;
import dev.varve.internal.sql.ast.Statement.Merge.When;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.ExpressionBinder;
import dev.varve.internal.sql.bind.RelationBinder;
import dev.varve.internal.sql.bind.Scope;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * MERGE. One join gives every new and updated row, which is written at once, and marks the rows that those replace or
 * that are deleted. The marked rows are then taken out of their files. The source is read only once, so it
 * may be random or a stream.
 */
public final class Merge {
    private static final int NO_CLAUSE = -1;

    private final Statement.Merge merge;
    private final List<Clause> clauses;
    private final Run run;
    private final Environment environment;
    private final ChangedTable table;
    private final RelationBinder.Table source;
    private final Column inSource = new Column("in_source", Primitive.BOOLEAN);
    private final MarkedRows changed;
    private final MarkedRows matched;
    private final AtomicLongArray rowsByClause;

    private Merge(Statement.Merge merge, Run run) {
        this.merge = merge;
        this.run = run;
        clauses = merge.clauses();
        environment = run.environment();
        table = new ChangedTable(merge.target(), run);
        source = new RelationBinder(table.context, Scope.EMPTY).bind(merge.source());
        changed = new MarkedRows(table.snapshot);
        matched = new MarkedRows(table.snapshot);
        rowsByClause = new AtomicLongArray(clauses.size());
    }

    public static Result run(Statement.Merge merge, Run run) {
        return new Merge(merge, run).write();
    }

    private Result write() {
        Expression on = binder(When.MATCHED).condition(merge.on(), "ON");
        Bound changes;
        try {
            changes = changes(on);
        } catch (VarveException e) {
            throw e.condition().startsWith("UNRESOLVED_COLUMN")
                    ? new VarveException("DELTA_MERGE_UNRESOLVED_EXPRESSION", e.detail(), e)
                    : e;
        }
        try (Transaction transaction = table.snapshot.begin()) {
            if (has(When.MATCHED) || has(When.NOT_MATCHED_BY_SOURCE)) {
                transaction.requireRemovable();
            }
            transaction.write(
                    table.read(changes, transaction).map(morsel -> morsel.map(this::apply)),
                    run.execution().cancellation());
            table.removeRows(changed, transaction);
            long inserted = count(clause -> clause.when() == When.NOT_MATCHED);
            long updated = count(clause -> clause.when() != When.NOT_MATCHED && !clause.deletes());
            transaction.recordMetric("numTargetRowsInserted", inserted);
            transaction.recordMetric("numTargetRowsUpdated", updated);
            transaction.recordMetric("numTargetRowsDeleted", changed.count() - updated);
            run.commitIfChanged(transaction, "MERGE", RowChanges.parameters(on));
            return run.done(inserted + changed.count());
        }
    }

    /** For each joined row: the table's columns after the change, the target row's identity, the clause that applies, and whether it is a match. */
    private Bound changes(Expression on) {
        JoinKind kind = has(When.NOT_MATCHED)
                ? (has(When.NOT_MATCHED_BY_SOURCE) ? JoinKind.FULL : JoinKind.RIGHT)
                : (has(When.NOT_MATCHED_BY_SOURCE) ? JoinKind.LEFT : JoinKind.INNER);
        Plan sourceRows = Plan.Project.adding(source.plan(), List.of(inSource), List.of(Constant.TRUE));
        Column chosen = new Column("clause", Primitive.INT);
        Plan joined = Plan.Project.adding(
                new Plan.Join(kind, table.scan, sourceRows, on), List.of(chosen), List.of(chooseClause()));
        List<List<Expression>> rows = Lists.map(clauses, this::newRow);
        List<Expression> values = new ArrayList<>();
        for (Column column : table.columns) {
            List<Expression> branches = new ArrayList<>();
            for (int i = 0; i < clauses.size(); i++) {
                if (!clauses.get(i).deletes()) {
                    branches.add(environment.call("=", chosen, Constant.ofInt(i)));
                    branches.add(rows.get(i).get(values.size()));
                }
            }
            values.add(branches.isEmpty() ? Constant.of(null, column.type()) : environment.call("case", branches));
        }
        values.addAll(List.of(table.file, table.row, chosen, isMatch()));
        return Bound.of(joined, Collections.nCopies(values.size(), ""), values);
    }

    private Expression isMatch() {
        return environment.call(
                "and", environment.call("isnotnull", table.file), environment.call("isnotnull", inSource));
    }

    private Expression chooseClause() {
        List<Expression> branches = new ArrayList<>();
        for (Clause clause : clauses) {
            Expression applies = switch (clause.when()) {
                case MATCHED -> isMatch();
                case NOT_MATCHED -> environment.call("isnull", table.file);
                case NOT_MATCHED_BY_SOURCE -> environment.call("isnull", inSource);
            };
            Node condition = clause.condition();
            Constant index = Constant.ofInt(branches.size() / 2);
            branches.add(
                    condition == null
                            ? applies
                            : environment.call(
                                    "and", applies, binder(clause.when()).condition(condition, "WHEN")));
            branches.add(index);
        }
        branches.add(Constant.ofInt(NO_CLAUSE));
        return environment.call("case", branches);
    }

    private List<Expression> newRow(Clause clause) {
        if (clause.deletes()) {
            return List.of();
        }
        StructType schema = table.snapshot.schema();
        List<Name> targets = clause.columns().isEmpty() ? Lists.map(schema.names(), Name::of) : clause.columns();
        List<Expression> values = clause.values().isEmpty()
                ? Lists.map(schema.names(), this::sourceColumn)
                : Lists.map(clause.values(), value -> table.value(value, binder(clause.when())));
        if (targets.size() != values.size()) {
            throw new VarveException(
                    "MERGE_INSERT_VALUE_COUNT_MISMATCH",
                    "INSERT needs values for " + targets + ", but has " + values.size() + ".");
        }
        return clause.when() == When.NOT_MATCHED
                ? new StoreAssignment(environment, true)
                        .row(Lists.map(targets, name -> String.join(".", table.path(name))), values, schema)
                : table.assign(targets, values);
    }

    private Expression sourceColumn(String name) {
        if (source.entries().stream().noneMatch(entry -> entry.name().equalsIgnoreCase(name))) {
            throw new VarveException(
                    "DELTA_MERGE_UNRESOLVED_EXPRESSION",
                    "A * needs every column of the table, but the source has no `" + name + "`. List the columns.");
        }
        return binder(When.NOT_MATCHED).bind(new Node.Reference(List.of(name), Position.NONE));
    }

    /** A clause sees only the sides that its rows have. */
    private ExpressionBinder binder(When when) {
        return new ExpressionBinder(
                table.context,
                new Scope(
                        Lists.concat(
                                when == When.NOT_MATCHED ? List.of() : table.scope.entries(),
                                when == When.NOT_MATCHED_BY_SOURCE ? List.of() : source.entries()),
                        null));
    }

    /** Marks the rows of a batch of {@link #changes} that leave the table, and returns those that enter it. */
    private Batch apply(Batch batch) {
        int width = table.columns.size();
        LongVector chosen = batch.column(width + 2).asLongs();
        int[] leaving = new int[batch.size()];
        int[] entering = new int[batch.size()];
        int left = 0;
        int entered = 0;
        long[] counts = new long[clauses.size()];
        for (int row = 0; row < batch.size(); row++) {
            int index = (int) chosen.get(row);
            if (index != NO_CLAUSE) {
                counts[index]++;
                leaving[left] = row;
                left += clauses.get(index).when() == When.NOT_MATCHED ? 0 : 1;
                entering[entered] = row;
                entered += clauses.get(index).deletes() ? 0 : 1;
            }
        }
        for (int index = 0; index < counts.length; index++) {
            rowsByClause.addAndGet(index, counts[index]);
        }
        mark(changed, batch.select(Rows.trim(leaving, left)));
        if (needsOneMatch() && !mark(matched, batch.select(Selections.whereTrue(batch.column(width + 3))))) {
            throw new VarveException(
                    "DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE",
                    "Several source rows match one row of " + merge.target().name() + ". Keep one for each key, for"
                            + " example with QUALIFY row_number() OVER (PARTITION BY key ORDER BY ...) = 1.");
        }
        return batch.project(Rows.range(0, width)).select(Rows.trim(entering, entered));
    }

    private boolean mark(MarkedRows marks, Batch rows) {
        int width = table.columns.size();
        return rows.size() == 0
                || marks.add(
                        rows.column(width).asLongs(), rows.column(width + 1).asLongs());
    }

    /** Only where every match is deleted, or none is touched, does it not matter which source row matches. */
    private boolean needsOneMatch() {
        return clauses.stream()
                .anyMatch(clause -> clause.when() == When.MATCHED && (!clause.deletes() || clause.condition() != null));
    }

    private boolean has(When when) {
        return clauses.stream().anyMatch(clause -> clause.when() == when);
    }

    private long count(Predicate<Clause> kind) {
        return IntStream.range(0, clauses.size())
                .filter(i -> kind.test(clauses.get(i)))
                .mapToLong(rowsByClause::get)
                .sum();
    }
}
