package dev.varve.internal.sql.session;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.delta.CommitResult;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.Context;
import dev.varve.internal.sql.bind.QueryBinder;
import dev.varve.internal.sql.bind.Scope;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.command.Commands;
import dev.varve.internal.sql.execute.Executor;
import dev.varve.internal.sql.explore.MissingPaths;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.source.RecordSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One statement being run: what it resolves names against, and how it runs queries and reports back. */
public final class Run {
    private final Session session;
    private final Execution execution;
    private final SessionNamespace namespace;
    private final Context context;
    private final MissingPaths missingPaths;
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final List<RecordSource> reads;
    private volatile boolean repeatable = true;

    /** For a step of a batch, the transaction that takes its change. */
    private @Nullable Transaction enclosing;

    Run(Session session, List<Constant> parameters, Execution execution) {
        this.session = session;
        this.execution = execution;
        reads = new CopyOnWriteArrayList<>();
        namespace = new SessionNamespace(this);
        missingPaths = new MissingPaths(session.settings(), session.catalog().storage());
        Environment environment =
                new Environment(session.settings().zone(), Datetimes.micros(Instant.now()), session.schema());
        context = new Context(environment, namespace, parameters);
    }

    private Run(Run whole, List<? extends Expression> parameters) {
        session = whole.session;
        execution = whole.execution;
        reads = whole.reads;
        namespace = whole.namespace;
        missingPaths = new MissingPaths(session.settings(), session.catalog().storage());
        context = new Context(whole.environment(), namespace, parameters);
    }

    /** A part of this run, which sees the same time and tables, but other parameters. */
    public Run withParameters(List<? extends Expression> parameters) {
        return new Run(this, parameters);
    }

    /** Runs an INSERT, UPDATE, DELETE or MERGE on a transaction's table as part of it, and returns the row count. */
    public long step(Statement statement, List<Constant> parameters, Transaction transaction) {
        try (Execution own = new Execution(session.settings(), execution.cancellation(), false)) {
            Run step = new Run(session, parameters, own);
            step.enclosing = transaction;
            step.namespace.pin(transaction.preview());
            try {
                return Commands.run(statement, step).rowCount();
            } finally {
                reads.addAll(step.reads);
                repeatable = repeatable && step.repeatable;
            }
        }
    }

    public Session session() {
        return session;
    }

    public Catalog catalog() {
        return session.catalog();
    }

    public Execution execution() {
        return execution;
    }

    public Context context() {
        return context;
    }

    public Environment environment() {
        return context.environment();
    }

    public SessionNamespace namespace() {
        return namespace;
    }

    public TableKey key(Name name) {
        return Catalog.key(name, environment().schema());
    }

    public Bound bind(Query query) {
        return new QueryBinder(context, Scope.EMPTY).bind(query);
    }

    /** The query's rows, for all cores to read. */
    public Morsels open(Bound query) {
        return new Executor(execution).open(optimize(query));
    }

    /** The plan to run. Its variant paths are checked if the statement's warnings are ever asked for. */
    public Plan optimize(Bound query) {
        Plan plan = query.optimized(environment());
        missingPaths.watch(plan);
        return plan;
    }

    List<String> allWarnings() {
        List<String> all = new ArrayList<>(warnings);
        reads.forEach(read -> all.addAll(read.warnings()));
        return Lists.concat(all, missingPaths.warnings());
    }

    public List<String> warnings() {
        return warnings;
    }

    /** Notes that the statement reads a source, which a second attempt could not if it is a stream or a pipe. */
    public <S extends Source> S reading(S source) {
        if (source instanceof RecordSource records) {
            reads.add(records);
            repeatable = repeatable && !records.readsStream();
        }

        return source;
    }

    boolean isRepeatable() {
        return repeatable;
    }

    /** The result of a query. */
    public Result rows(Bound query) {
        return new Result(query.schema(), open(query), -1, this);
    }

    /** A result of boxed values. */
    public Result rows(StructType schema, List<? extends List<? extends @Nullable Object>> rows) {
        return new Result(schema, Morsels.of(List.of(Values.batch(schema, rows))), -1, this);
    }

    /** The result of a statement that gives no rows. */
    public Result done(long rowCount) {
        return new Result(null, () -> null, rowCount, this);
    }

    /** Commits unless the statement was cancelled, and passes on the commit's warnings. */
    public CommitResult commit(Transaction transaction, String operation, Map<String, String> parameters) {
        execution.cancellation().check();
        CommitResult commit = transaction.commit(operation, parameters);
        warnings.addAll(commit.warnings());
        return commit;
    }

    /** Like {@link #commit}, but a statement that changed no file makes no version, as in Delta. */
    public void commitIfChanged(Transaction transaction, String operation, Map<String, String> parameters) {
        if (enclosing != null) {
            enclosing.absorb(transaction);
        } else if (transaction.changesFiles()) {
            commit(transaction, operation, parameters);
        }
    }
}
