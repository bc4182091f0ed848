package dev.varve.internal.sql.session;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.Conflicts;
import dev.varve.internal.parquet.ingest.Progress;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.catalog.ViewDefinition;
import dev.varve.internal.sql.command.Commands;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** One user's view of a warehouse: the current schema, temporary views and settings. Threads may share it. */
public final class Session {
    private static final int MOST_ATTEMPTS = 10;

    private final Catalog catalog;
    private final Settings settings = new Settings();
    private final Map<String, ViewDefinition> temporaryViews = new ConcurrentHashMap<>();
    private volatile Progress progress = new Progress();
    private volatile String schema = Catalog.DEFAULT_SCHEMA;

    public Session(Path warehouse) {
        this(new Catalog(Storage.LOCAL, warehouse));
    }

    public Session(Catalog catalog) {
        this.catalog = catalog;
    }

    public Result execute(String sql) {
        return execute(sql, List.of(), new Cancellation());
    }

    /** Runs one statement. Every failure, here or while the result is read, is a {@link VarveException}. */
    public Result execute(String sql, List<Constant> parameters, Cancellation cancellation) {
        return Failures.translate(() -> execute(Parsing.statement(sql).statement(), parameters, cancellation));
    }

    public Result execute(Statement statement, List<Constant> parameters, Cancellation cancellation) {
        boolean measured = statement instanceof Statement.Explain explain && explain.analyze();
        return change(parameters, cancellation, measured, run -> Commands.run(statement, run));
    }

    /** Like {@link #execute}, for a change that no one statement spells. */
    public Result change(Cancellation cancellation, Function<Run, Result> work) {
        return change(List.of(), cancellation, false, work);
    }

    /** Work that loses a race to another writer has changed nothing, and runs again on the new version. */
    private Result change(
            List<Constant> parameters, Cancellation cancellation, boolean measured, Function<Run, Result> work) {
        for (int attempt = 1; ; attempt++) {
            Run run = new Run(this, parameters, new Execution(settings, cancellation, measured));
            try {
                return attempt(work, run);
            } catch (VarveException failure) {
                if (!Conflicts.isConflict(failure) || attempt == MOST_ATTEMPTS || !run.isRepeatable()) {
                    throw failure;
                }
                // Writers that keep meeting must fall out of step.
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(1_000_000L << attempt));
            }
        }
    }

    private static Result attempt(Function<Run, Result> work, Run run) {
        Result result = null;
        try {
            result = Failures.translate(() -> work.apply(run));
            return result;
        } finally {
            if (result == null || !result.hasRows()) {
                run.execution().close();
            }
        }
    }

    /** The columns that a query would give. */
    public StructType columnsOf(Query query, List<Constant> parameters) {
        return with(parameters, new Cancellation(), run -> run.bind(query).schema());
    }

    /** Does work that no one statement spells, and that leaves no rows to be read. */
    public <T> T with(List<Constant> parameters, Cancellation cancellation, Function<Run, T> work) {
        try (Execution execution = new Execution(settings, cancellation, false)) {
            return Failures.translate(() -> work.apply(new Run(this, parameters, execution)));
        }
    }

    /** Counters for a new read of JSON, XML or text files. */
    public Progress startReading() {
        Progress started = new Progress();
        progress = started;
        return started;
    }

    /** The counters of the latest read, which any thread may watch. */
    public Progress progress() {
        return progress;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Settings settings() {
        return settings;
    }

    /** By lower-case name. */
    public Map<String, ViewDefinition> temporaryViews() {
        return temporaryViews;
    }

    public String schema() {
        return schema;
    }

    public void use(String name) {
        catalog.requireSchema(Catalog.stored(name));
        schema = Catalog.stored(name);
    }
}
