package dev.varve.internal.sql.command;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.TableDefinition;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.ast.Statement.Existing;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** CREATE TABLE and DROP TABLE. */
final class Tables {
    private Tables() {}

    static Result create(Statement.CreateTable create, Run run) {
        Catalog catalog = run.catalog();
        Catalog.Key key = run.key(create.name());
        catalog.requireSchema(key.schema());
        boolean exists = catalog.table(key).exists();
        if (catalog.view(key) != null || (exists && create.existing() == Existing.FAIL)) {
            throw alreadyExists(key);
        }
        if (exists && create.existing() == Existing.KEEP) {
            return run.done(0);
        }
        Bound query = create.query() == null ? null : run.bind(create.query());
        StructType schema = query == null ? new StructType(create.columns()) : query.schema();
        Map<String, String> properties = run.session().settings().tableDefaults();
        properties.putAll(create.properties());
        TableDefinition definition = new TableDefinition(schema, create.partitionBy(), properties);
        try (Transaction transaction = catalog.table(key).createOrReplace(definition)) {
            if (query != null) {
                transaction.write(run.open(query), run.execution().cancellation());
            }
            return run.done(run.commit(transaction, "CREATE TABLE", Map.of()).rowsAdded());
        }
    }

    static Result drop(Statement.DropTable drop, Run run) {
        Catalog.Key key = run.key(drop.name());
        if (run.catalog().table(key).exists()) {
            drop(run.catalog(), key);
        } else if (!drop.ifExists()) {
            throw run.catalog().notFound(key);
        }
        return run.done(0);
    }

    /** Deletes only a table that lives in the warehouse. */
    static void drop(Catalog catalog, Catalog.Key key) {
        if (catalog.isLinked(key)) {
            catalog.unlink(key);
        } else {
            catalog.table(key).drop();
        }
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

    static VarveException alreadyExists(Catalog.Key key) {
        return new VarveException(
                "TABLE_OR_VIEW_ALREADY_EXISTS",
                key + " exists. Choose another name, drop it, or add IF NOT EXISTS or OR REPLACE.");
    }
}
