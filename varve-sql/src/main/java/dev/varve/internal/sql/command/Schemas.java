package dev.varve.internal.sql.command;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.List;

/** CREATE SCHEMA and DROP SCHEMA. */
final class Schemas {
    private Schemas() {}

    static Result create(Statement.CreateSchema create, Run run) {
        String schema = Catalog.stored(create.name().last());
        if (run.catalog().hasSchema(schema) && !create.ifNotExists()) {
            throw new VarveException("SCHEMA_ALREADY_EXISTS", "The schema `" + schema + "` exists. Add IF NOT EXISTS.");
        }
        run.catalog().createSchema(schema);
        return run.done(0);
    }

    static Result drop(Statement.DropSchema drop, Run run) {
        Catalog catalog = run.catalog();
        String schema = Catalog.stored(drop.name().last());
        if (drop.ifExists() && !catalog.hasSchema(schema)) {
            return run.done(0);
        }
        catalog.requireSchema(schema);
        if (schema.equals(Catalog.DEFAULT_SCHEMA)) {
            throw new VarveException("UNSUPPORTED_FEATURE.DROP_DATABASE", "The default schema cannot be dropped.");
        }
        if (drop.cascade()) {
            catalog.views(schema).forEach(view -> catalog.dropView(new Catalog.Key(schema, view)));
            catalog.tables(schema).forEach(table -> Tables.drop(catalog, new Catalog.Key(schema, table)));
        }
        List<String> left = catalog.contents(schema);
        if (!left.isEmpty()) {
            throw new VarveException(
                    "SCHEMA_NOT_EMPTY",
                    "The schema `" + schema + "` still holds " + left.get(0)
                            + (drop.cascade()
                                    ? ", which is no table or view. Move it away."
                                    : ". Add CASCADE to drop it too."));
        }
        catalog.dropSchema(schema);
        return run.done(0);
    }
}
