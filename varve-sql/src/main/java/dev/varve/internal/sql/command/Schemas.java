package dev.varve.internal.sql.command;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;

/** CREATE SCHEMA and DROP SCHEMA. */
final class Schemas {
    private Schemas() {}

    static Result create(Statement.CreateSchema create, Run run) {
        String schema = Catalog.schema(create.name(), "REQUIRES_SINGLE_PART_NAMESPACE");
        if (run.catalog().hasSchema(schema) && !create.ifNotExists()) {
            throw new VarveException("SCHEMA_ALREADY_EXISTS", "The schema `" + schema + "` exists. Add IF NOT EXISTS.");
        }
        run.catalog().createSchema(schema);
        return run.done(0);
    }

    static Result drop(Statement.DropSchema drop, Run run) {
        Catalog catalog = run.catalog();
        String schema = Catalog.schema(drop.name(), Catalog.NESTED_SCHEMA);
        if (drop.ifExists() && !catalog.hasSchema(schema)) {
            return run.done(0);
        }
        catalog.requireSchema(schema);
        catalog.dropSchema(schema, drop.cascade());
        return run.done(0);
    }
}
