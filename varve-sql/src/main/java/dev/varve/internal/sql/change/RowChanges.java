package dev.varve.internal.sql.change;

import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.ExpressionBinder;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.load.WrittenRows;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Subquery;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * UPDATE, DELETE and TRUNCATE. The condition is evaluated once, on only the columns and paths that it needs, to mark
 * rows. The files with a marked row are then rewritten, or get deletion vectors.
 */
public final class RowChanges {
    private RowChanges() {}

    public static Result update(Statement.Update update, Run run) {
        ChangedTable table = new ChangedTable(update.target(), run);
        ExpressionBinder binder = new ExpressionBinder(table.context, table.scope);
        List<Expression> values = table.assign(
                Lists.map(update.assignments(), Statement.Assignment::column),
                Lists.map(update.assignments(), assignment -> table.value(assignment.value(), binder)));
        Expression condition = condition(update.where(), table);
        try (Transaction transaction = table.snapshot.begin()) {
            MarkedRows marked = mark(table, condition, transaction, run);
            List<AddFile> touched = marked.files();
            Expression isMarked = marked.test(touched, table.file, table.row);
            Plan source = table.scan(touched);
            // A subquery runs for every row of its input, and may fail for one that is not to change.
            boolean hasSubquery = values.stream().anyMatch(value -> value.has(Subquery.class));
            if (hasSubquery || transaction.writesDeletionVectors()) {
                table.removeRows(marked, transaction);
                source = new Plan.Filter(source, isMarked);
            } else {
                transaction.remove(touched);
                for (int i = 0; i < values.size(); i++) {
                    Column old = table.columns.get(i);
                    if (update.where() != null && !values.get(i).equals(old)) {
                        values.set(i, run.environment().call("if", isMarked, values.get(i), old));
                    }
                }
            }
            Bound rows = Bound.of(source, table.snapshot.schema().names(), values);

            transaction.write(WrittenRows.open(rows, run), run.execution().cancellation());
            transaction.recordMetric("numUpdatedRows", marked.count());
            run.commitIfChanged(transaction, "UPDATE", parameters(condition));
            return run.done(marked.count());
        }
    }

    public static Result delete(Statement.Delete delete, Run run) {
        return delete(new ChangedTable(delete.target(), run), delete.where(), "DELETE", run);
    }

    public static Result truncate(Statement.Truncate truncate, Run run) {
        return delete(new ChangedTable(new Statement.Target(truncate.table()), run), null, "TRUNCATE", run);
    }

    private static Result delete(ChangedTable table, @Nullable Node where, String operation, Run run) {
        Expression condition = condition(where, table);
        try (Transaction transaction = table.snapshot.begin()) {
            MarkedRows marked = mark(table, condition, transaction, run);
            table.removeRows(marked, transaction);
            transaction.recordMetric("numDeletedRows", marked.count());
            run.commitIfChanged(transaction, operation, parameters(condition));
            return run.done(marked.count());
        }
    }

    private static Expression condition(@Nullable Node where, ChangedTable table) {
        return where == null
                ? Constant.TRUE
                : new ExpressionBinder(table.context, table.scope).condition(where, "WHERE");
    }

    private static MarkedRows mark(ChangedTable table, Expression condition, Transaction transaction, Run run) {
        transaction.requireRemovable();
        MarkedRows marked = new MarkedRows(table.snapshot);
        Bound identities =
                new Bound(Plan.Filter.of(table.scan, Logic.conjuncts(condition)), List.of(table.file, table.row));
        Workers.<BatchSink>drain(
                table.read(identities, transaction),
                run.execution().cancellation(),
                () -> batch ->
                        marked.add(batch.column(0).asLongs(), batch.column(1).asLongs()));
        return marked;
    }

    /** Delta records a predicate as a JSON array of its text. */
    static Map<String, String> parameters(Expression condition) {
        return Map.of(
                "predicate",
                Json.arrayText(condition.equals(Constant.TRUE) ? List.of() : List.of(condition.toString())));
    }
}
