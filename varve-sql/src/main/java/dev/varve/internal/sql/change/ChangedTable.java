package dev.varve.internal.sql.change;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeletionVector;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.Context;
import dev.varve.internal.sql.bind.ExpressionBinder;
import dev.varve.internal.sql.bind.QueryBinder;
import dev.varve.internal.sql.bind.Scope;
import dev.varve.internal.sql.execute.Executor;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Constructors;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.session.Run;
import dev.varve.internal.sql.source.ScanPredicates;
import dev.varve.internal.sql.source.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The table that an UPDATE, DELETE or MERGE changes: its rows with their identities, and the names of its columns. */
final class ChangedTable {
    final Snapshot snapshot;
    final Context context;
    final Plan.Scan scan;
    final List<Column> columns;
    final Column file;
    final Column row;
    final Scope scope;

    private final Run run;
    private final Name name;
    private final List<String> qualifier;

    ChangedTable(Statement.Target target, Run run) {
        this.run = run;
        name = target.name();
        snapshot = run.namespace().target(name);
        context = new QueryBinder(run.context(), Scope.EMPTY).naming(target.with(), target.recursive());
        scan = Plan.Scan.of(new TableSource(name.toString(), snapshot, null, true));
        columns = scan.output().subList(0, snapshot.schema().size());
        file = scan.output().get(columns.size());
        row = scan.output().get(columns.size() + 1);
        qualifier = target.alias() != null
                ? List.of(target.alias())
                : run.namespace().isPath(name, "delta")
                        ? name.parts()
                        : run.key(name).parts();
        scope = new Scope(Scope.entries(qualifier, columns), null);
    }

    /** The same columns from only some files, which a row's identity then counts in. */
    Plan.Scan scan(List<AddFile> files) {
        return new Plan.Scan(
                new TableSource(name.toString(), snapshot, files, true), scan.output(), scan.positions(), List.of());
    }

    /** Opens a query over {@link #scan}, and tells the transaction which rows its result depends on. */
    Morsels read(Bound query, Transaction transaction) {
        Plan plan = run.optimize(query);
        markRead(plan, transaction);
        if (run.namespace().reads(name)) {
            transaction.markRead(null);
        }
        return new Executor(run.execution()).open(plan);
    }

    @SuppressWarnings("ReferenceEquality") // Another scan of this table is another source.
    private void markRead(Plan plan, Transaction transaction) {
        if (plan instanceof Plan.Scan leaf && leaf.source() == scan.source()) {
            transaction.markRead(ScanPredicates.of(leaf));
        }
        plan.inputs().forEach(input -> markRead(input, transaction));
    }

    /** A written column, and any fields after it, without the table's name or alias before it. */
    List<String> path(Name column) {
        List<String> parts = column.parts();
        for (int length = Math.min(qualifier.size(), parts.size() - 1); length > 0; length--) {
            String written = String.join(".", parts.subList(0, length));
            if (written.equalsIgnoreCase(
                            String.join(".", qualifier.subList(qualifier.size() - length, qualifier.size())))
                    && snapshot.schema().indexOf(parts.get(length)) >= 0) {
                return parts.subList(length, parts.size());
            }
        }
        return parts;
    }

    Expression value(Node node, ExpressionBinder binder) {
        return StoreAssignment.isDefault(node, snapshot.schema()) ? Constant.NULL : binder.scalar(node, "SET");
    }

    /** Each column's value after the assignments, which all see the row as it was before. */
    List<Expression> assign(List<Name> targets, List<Expression> values) {
        Environment environment = run.environment();
        List<Expression> assigned = new ArrayList<>(columns);
        List<List<String>> paths = new ArrayList<>();
        for (Name target : targets) {
            List<String> path = path(target);
            int column = target.position().around(() -> StoreAssignment.position(snapshot.schema(), path.getFirst()));
            List<String> fields = path.subList(1, path.size());
            Expression old = columns.get(column);
            for (String field : fields) {
                if (!(old.type() instanceof StructType)) {
                    throw target.position()
                            .error(
                                    "INVALID_EXTRACT_BASE_FIELD_TYPE",
                                    old + " is " + old.type().sql() + ", not a struct. Set it whole"
                                            + (old.type() == Primitive.VARIANT ? ", with variant_set." : "."));
                }
                old = Constructors.member(old, field, environment);
            }
            Expression value = new StoreAssignment(environment, true)
                    .convert(values.get(paths.size()), old.type(), String.join(".", path));
            assigned.set(column, replace(assigned.get(column), fields, value));
            paths.add(requireApart(Lists.map(path, part -> part.toLowerCase(Locale.ROOT)), paths));
        }
        return assigned;
    }

    /** As in Delta, a NULL struct becomes one whose other fields are NULL. */
    private static Expression replace(Expression struct, List<String> fields, Expression value) {
        if (fields.isEmpty()) {
            return value;
        }
        StructType type = (StructType) struct.type();
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < type.size(); i++) {
            Expression field = Call.is(struct, "struct") ? struct.children().get(i) : new GetField(struct, i);
            values.add(
                    i == type.indexOf(fields.getFirst())
                            ? replace(field, fields.subList(1, fields.size()), value)
                            : field);
        }
        return Constructors.struct(type.names(), values);
    }

    private static List<String> requireApart(List<String> path, List<List<String>> earlier) {
        for (List<String> other : earlier) {
            int shared = Math.min(path.size(), other.size());
            if (path.subList(0, shared).equals(other.subList(0, shared))) {
                throw new VarveException(
                        "DELTA_CONFLICT_SET_COLUMN",
                        "`" + String.join(".", path) + "` is set twice. Remove one assignment.");
            }
        }
        return path;
    }

    /** Takes the marked rows out of the table: with deletion vectors, or by rewriting their files without them. */
    void removeRows(MarkedRows marked, Transaction transaction) {
        List<AddFile> vectored = new ArrayList<>();
        List<AddFile> survivors = new ArrayList<>();
        for (AddFile file : marked.files()) {
            int leaving = marked.of(file).cardinality();
            if (transaction.writesDeletionVectors() && keepsMost(file, leaving)) {
                vectored.add(file);
            } else {
                transaction.remove(List.of(file));
                if (leaving != file.rowCount()) {
                    survivors.add(file);
                }
            }
        }
        transaction.delete(vectored, marked::of);
        Plan kept = new Plan.Filter(scan(survivors), run.environment().call("not", marked.test(survivors, file, row)));
        transaction.write(run.open(new Bound(kept, columns)), run.execution().cancellation());
    }

    /** Scans pay for a file's deleted rows too, so it is rewritten once they would be half of it. */
    private static boolean keepsMost(AddFile file, int leaving) {
        DeletionVector vector = file.deletionVector();
        return file.rowCount() - leaving > leaving + (vector == null ? 0 : vector.cardinality());
    }
}
