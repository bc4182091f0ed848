package dev.varve.internal.sql.load;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.LoadedFiles;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.TableDefinition;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.read.ParquetFiles;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.change.StoreAssignment;
import dev.varve.internal.sql.optimize.Sharing;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import dev.varve.internal.sql.source.FileSource;
import dev.varve.internal.sql.source.ParquetSource;
import dev.varve.internal.sql.source.RecordSource;
import dev.varve.internal.variant.NamedOptions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** COPY INTO: adds the records of files that the table has not loaded yet, in one commit. */
public final class CopyInto {
    private static final Set<String> COPY_OPTIONS = Set.of("force", "create");

    private final Statement.CopyInto copy;
    private final Run run;
    private final List<FileInfo> recordFiles = new ArrayList<>();
    private final Set<Source> sharedPlans = new HashSet<>();
    private boolean readsRecords;
    private boolean readsStream;

    private CopyInto(Statement.CopyInto copy, Run run) {
        this.copy = copy;
        this.run = run;
    }

    public static Result run(Statement.CopyInto copy, Run run) {
        return new CopyInto(copy, run).load();
    }

    private Result load() {
        NamedOptions.requireKnown(copy.copyOptions(), COPY_OPTIONS);
        NamedOptions options = new NamedOptions(copy.copyOptions());
        boolean creates = options.flag("create", false) && !exists();
        Snapshot table = creates ? null : run.namespace().target(copy.table());
        Bound rows = copy.query() != null ? run.bind(copy.query()) : scan(run.reading(source()));
        LoadedFiles loaded = new LoadedFiles(run.catalog().storage(), table);
        rows = new Bound(selectFiles(rows.plan(), loaded, options.flag("force", false), false), rows.columns());
        run.warnings().addAll(loaded.warnings());
        if (loaded.skippedAll() && !readsStream) {
            return run.done(0);
        }
        try (Transaction transaction = table == null ? create(rows.schema()) : table.begin()) {
            if (run.namespace().reads(copy.table())) {
                transaction.markRead(null);
            }
            List<AddFile> files = transaction.write(
                    FirstLoad.limit(WrittenRows.open(assign(rows, transaction.schema()), run), recordFiles),
                    run.execution().cancellation());
            // A file that gave no rows may have been read with the wrong options, so it can be tried again.
            if (!files.isEmpty()) {
                loaded.record(transaction);
            }
            long added = files.isEmpty() && table != null
                    ? 0
                    : run.commit(transaction, "COPY INTO", Map.of()).rowsAdded();
            return run.done(added);
        }
    }

    private boolean exists() {
        return run.namespace().locate(copy.table(), run.environment().schema()).exists()
                || (!run.namespace().isPath(copy.table(), "delta")
                        && run.catalog().view(run.key(copy.table())) != null);
    }

    private Transaction create(StructType schema) {
        return run.namespace()
                .locate(copy.table(), run.environment().schema())
                .create(new TableDefinition(
                        schema, List.of(), run.session().settings().tableDefaults()));
    }

    private Source source() {
        String format = copy.format().toUpperCase(Locale.ROOT);
        if (format.equals("JSON") || format.equals("XML")) {
            return FileFunctions.source(copy.paths(), format.equals("XML"), copy.formatOptions(), run.session());
        }
        if (!format.equals("PARQUET")) {
            throw new VarveException(
                    "COPY_INTO_SOURCE_FILE_FORMAT_NOT_SUPPORTED",
                    "FILEFORMAT is JSON, XML or PARQUET, not " + format + ".");
        }
        NamedOptions.requireKnown(copy.formatOptions(), Set.of());
        return new ParquetSource(
                String.join(", ", copy.paths()),
                ParquetFiles.find(run.catalog().storage(), Lists.map(copy.paths(), Catalog::absolute)));
    }

    private static Bound scan(Source source) {
        Plan.Scan scan = Plan.Scan.of(source);
        return new Bound(scan, scan.output().subList(0, source.visibleColumns()));
    }

    /** The right side of a join is something to look up in, so it is read whole every time. */
    private Plan selectFiles(Plan plan, LoadedFiles loaded, boolean force, boolean isLimited) {
        if (plan instanceof Plan.Scan scan && scan.source() instanceof FileSource files) {
            if (isLimited) {
                throw new VarveException(
                        "UNSUPPORTED_FEATURE.COPY_INTO_LIMIT",
                        "COPY INTO records whole files as loaded, so the rows that LIMIT or OFFSET leaves out would never be. Use INSERT to add some of the rows.");
            }
            if (files instanceof RecordSource records) {
                readsRecords = true;
                recordFiles.addAll(records.inputFiles());
                readsStream |= records.readsStream();
            }
            return new Plan.Scan(
                    files.without(loaded.alreadyLoaded(files.inputFiles(), force)),
                    scan.output(),
                    scan.positions(),
                    scan.filters());
        }
        if (plan instanceof Plan.Scan scan
                && scan.source() instanceof Sharing.Unprepared shared
                && sharedPlans.add(shared)) {
            shared.rewrite(inner -> selectFiles(inner, loaded, force, isLimited));
        }
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        for (int i = 0; i < (plan instanceof Plan.Join ? 1 : inputs.size()); i++) {
            inputs.set(i, selectFiles(inputs.get(i), loaded, force, isLimited || plan instanceof Plan.Limit));
        }
        return plan.with(inputs);
    }

    /** Whole records go to the VARIANT column. Otherwise columns match by name if all can, and else by position. */
    private Bound assign(Bound rows, StructType table) {
        if (copy.query() == null && readsRecords) {
            String column = table.field(TableAppender.variantColumn(table, copy.table()))
                    .name();
            return StoreAssignment.byName(rows.renamed(List.of(column)), table, run.environment());
        }
        long matched = rows.names().stream()
                .map(table::indexOf)
                .filter(column -> column >= 0)
                .distinct()
                .count();
        return copy.query() == null || matched == rows.columns().size()
                ? StoreAssignment.byName(rows, table, run.environment())
                : StoreAssignment.byPosition(rows, table, run.environment());
    }
}
