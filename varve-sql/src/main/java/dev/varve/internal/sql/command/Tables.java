package dev.varve.internal.sql.command;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.DeltaTable;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.TableDefinition;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.ast.Statement.Existing;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.load.WrittenRows;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.runtime.Settings;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** CREATE, ALTER and DROP TABLE, and VACUUM. */
final class Tables {
    private Tables() {}

    static Result create(Statement.CreateTable create, Run run) {
        if (create.format() != null && !create.format().equalsIgnoreCase("delta")) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.TABLE_FORMAT",
                    "Every table is a Delta table: write USING delta, or nothing. To query files where they are, make a"
                            + " view over parquet.`path` or read_json('path').");
        }
        Catalog catalog = run.catalog();
        TableKey key = run.namespace().isPath(create.name(), "delta") ? null : run.key(create.name());
        DeltaTable named =
                run.namespace().locate(create.name(), run.environment().schema());
        boolean isView = key != null && catalog.view(key) != null;
        boolean exists = isView || named.exists();
        if (key != null) {
            catalog.requireSchema(key.schema());
        }
        if (exists && create.existing() == Existing.KEEP) {
            return run.done(0);
        }
        if (isView || (exists && create.existing() == Existing.FAIL)) {
            throw alreadyExists(key == null ? create.name() : key);
        }
        if (!exists && create.existing() == Existing.REQUIRE) {
            throw new VarveException(
                    "TABLE_OR_VIEW_NOT_FOUND",
                    "There is no table " + create.name() + " to replace. Use CREATE OR REPLACE TABLE.");
        }
        DeltaTable table = create.location() == null ? named : catalog.tableAt(create.location());
        boolean elsewhere = !table.location().equals(named.location());
        if (elsewhere && (exists || key == null)) {
            throw new VarveException(
                    "DELTA_TABLE_LOCATION_MISMATCH",
                    create.name() + " is at " + named.location() + ", not at " + table.location()
                            + ". Drop it first, or leave LOCATION out.");
        }
        long rows = 0;
        if (!exists
                && table.exists()
                && (create.existing() != Existing.REPLACE || (create.columns().isEmpty() && create.query() == null))) {
            requireAsStated(create, table.snapshot());
        } else {
            rows = define(create, table, run);
        }
        if (key != null && create.location() != null && (elsewhere || !exists)) {
            catalog.link(key, table.location());
        }
        return run.done(rows);
    }

    /** Checks that a table which is only being given a name is what the statement says it is. */
    private static void requireAsStated(Statement.CreateTable create, Snapshot found) {
        String differs = null;
        if (create.query() != null) {
            throw new VarveException(
                    "DELTA_CREATE_TABLE_WITH_NON_EMPTY_LOCATION",
                    "There is already a table at " + found.location()
                            + ". Choose an empty folder, or use CREATE OR REPLACE TABLE.");
        } else if (!create.columns().isEmpty()
                && !new StructType(create.columns())
                        .sql()
                        .equalsIgnoreCase(found.schema().sql())) {
            differs = "DELTA_CREATE_TABLE_SCHEME_MISMATCH";
        } else if (!create.partitionBy().isEmpty()
                && !create.partitionBy()
                        .toString()
                        .equalsIgnoreCase(found.partitionColumns().toString())) {
            differs = "DELTA_CREATE_TABLE_WITH_DIFFERENT_PARTITIONING";
        } else if (!found.properties()
                .entrySet()
                .containsAll(create.properties().entrySet())) {
            differs = "DELTA_CREATE_TABLE_WITH_DIFFERENT_PROPERTY";
        }
        if (differs != null) {
            throw new VarveException(
                    differs,
                    "The table at " + found.location() + " is " + found.schema().sql() + ", partitioned by "
                            + found.partitionColumns() + ", with " + found.properties()
                            + ". Give only its LOCATION to use it as it is.");
        }
    }

    private static long define(Statement.CreateTable create, DeltaTable table, Run run) {
        if (create.query() != null && !create.columns().isEmpty()) {
            throw new VarveException(
                    "PARSE_SYNTAX_ERROR",
                    "A table takes its columns from a list or from a query, not both. Name them in the query.");
        }
        Bound query = create.query() == null ? null : run.bind(create.query());
        StructType schema = query == null ? new StructType(create.columns()) : query.schema();
        Map<String, String> properties = run.session().settings().tableDefaults();
        properties.putAll(create.properties());
        TableDefinition definition = new TableDefinition(
                schema, create.partitionBy(), properties, create.comment(), create.columnComments());
        boolean replaces = create.existing() == Existing.REPLACE || create.existing() == Existing.REQUIRE;
        // The version that the query reads is the one to replace, or a commit in between would go unnoticed.
        Snapshot replaced = replaces ? run.namespace().versionSeen(table) : null;
        try (Transaction transaction = replaced == null ? table.create(definition) : replaced.replace(definition)) {
            if (query != null) {
                transaction.write(WrittenRows.open(query, run), run.execution().cancellation());
            }
            String verb = create.existing() == Existing.REQUIRE ? "REPLACE" : replaces ? "CREATE OR REPLACE" : "CREATE";
            Map<String, String> parameters = Map.of("partitionBy", Json.arrayText(create.partitionBy()));
            return run.commit(transaction, verb + " TABLE" + (query == null ? "" : " AS SELECT"), parameters)
                    .rowsAdded();
        }
    }

    static Result addColumns(Statement.AddColumns add, Run run) {
        List<String> columns = Lists.map(add.columns(), column -> column.field().sql());
        return alter(add.table(), run, "ADD COLUMNS", Map.of("columns", Json.arrayText(columns)), transaction -> {
            for (Statement.NewColumn column : add.columns()) {
                transaction.addColumn(column.parent(), column.field(), column.comment());
            }
        });
    }

    static Result setProperties(Statement.SetProperties set, Run run) {
        Map<String, String> parameters = Map.of("properties", Json.objectText(set.properties()));
        return alter(
                set.table(),
                run,
                "SET TBLPROPERTIES",
                parameters,
                transaction -> transaction.setProperties(set.properties()));
    }

    static Result unsetProperties(Statement.UnsetProperties unset, Run run) {
        Map<String, String> parameters = Map.of("properties", Json.arrayText(unset.keys()));
        return alter(
                unset.table(),
                run,
                "UNSET TBLPROPERTIES",
                parameters,
                transaction -> transaction.unsetProperties(unset.keys()));
    }

    private static Result alter(
            Name table, Run run, String operation, Map<String, String> parameters, Consumer<Transaction> change) {
        try (Transaction transaction = run.namespace().target(table).begin()) {
            change.accept(transaction);
            run.commit(transaction, operation, parameters);
            return run.done(0);
        }
    }

    /** Lists the files that it deleted, or would delete. */
    static Result vacuum(Statement.Vacuum vacuum, Run run) {
        DeltaTable table =
                run.catalog().tableAt(run.namespace().target(vacuum.table()).location());
        boolean guarded = run.session().settings().isOn(Settings.RETENTION_CHECK);
        List<String> paths = table.vacuum(vacuum.retention(), guarded, vacuum.dryRun());
        return run.rows(StructType.of(new Field("path", Primitive.STRING)), Lists.map(paths, List::of));
    }

    static Result drop(Statement.DropTable drop, Run run) {
        if (Views.dropTemporary(drop.name(), run)) {
            return run.done(0);
        }
        if (run.namespace().isPath(drop.name(), "delta")) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "DROP TABLE deletes only tables that live in the warehouse. Delete the folder yourself.");
        }
        Catalog catalog = run.catalog();
        TableKey key = run.key(drop.name());
        if (catalog.isLinked(key) || catalog.table(key).exists()) {
            catalog.dropTable(key);
        } else if (catalog.view(key) != null) {
            catalog.dropView(key);
        } else if (!drop.ifExists()) {
            throw catalog.notFound(key);
        }
        return run.done(0);
    }

    static void requireDistinct(List<String> columns) {
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            if (!seen.add(column.toLowerCase(Locale.ROOT))) {
                throw new VarveException(
                        "COLUMN_ALREADY_EXISTS", "There are two columns `" + column + "`. Rename one.");
            }
        }
    }

    static VarveException alreadyExists(Object name) {
        return new VarveException(
                "TABLE_OR_VIEW_ALREADY_EXISTS",
                name + " exists. Choose another name, drop it, or add IF NOT EXISTS or OR REPLACE.");
    }
}
