package dev.varve.internal.sql.command;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.ast.Statement.Existing;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.bind.Namespace;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.catalog.ViewDefinition;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** CREATE VIEW and DROP VIEW. */
final class Views {
    private Views() {}

    static Result create(Statement.CreateView create, Run run) {
        Bound query =
                run.bind(((Statement.Select) Parsing.statement(create.text()).statement()).query());
        List<String> columns = create.columns().isEmpty() ? query.names() : create.columns();
        if (columns.size() != query.columns().size()) {
            throw new VarveException(
                    "CREATE_VIEW_COLUMN_ARITY_MISMATCH."
                            + (columns.size() > query.columns().size()
                                    ? "NOT_ENOUGH_DATA_COLUMNS"
                                    : "TOO_MANY_DATA_COLUMNS"),
                    "The view names " + columns.size() + " columns, but its query gives "
                            + query.columns().size() + ".");
        }
        Tables.requireDistinct(columns);
        Set<String> temporaryViews = run.namespace().viewsRead().stream()
                .filter(qualifier -> qualifier.size() == 1)
                .map(List::getFirst)
                .collect(Collectors.toSet());
        Namespace.Origin origin = new Namespace.Origin(
                run.environment().schema(), run.environment().zone(), temporaryViews);
        ViewDefinition view = new ViewDefinition(create.text(), origin, query.names(), columns);
        if (create.temporary()) {
            createTemporary(create, view, run);
        } else {
            createStored(create, view, run);
        }
        return run.done(0);
    }

    private static void createTemporary(Statement.CreateView create, ViewDefinition view, Run run) {
        if (create.name().parts().size() > 1) {
            throw new VarveException(
                    "TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "A temporary view belongs to no schema. Drop the prefix.");
        }
        String name = create.name().last().toLowerCase(Locale.ROOT);
        if (create.existing() == Existing.FAIL && run.session().temporaryViews().containsKey(name)) {
            throw new VarveException(
                    "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
                    "There is already a temporary view `" + name + "`. Add OR REPLACE.");
        }
        refuseCycle(List.of(name), run);
        if (create.existing() != Existing.KEEP
                || !run.session().temporaryViews().containsKey(name)) {
            run.session().temporaryViews().put(name, view);
        }
    }

    private static void createStored(Statement.CreateView create, ViewDefinition view, Run run) {
        Catalog catalog = run.catalog();
        TableKey key = run.key(create.name());
        catalog.requireSchema(key.schema());
        if (!view.origin().temporaryViews().isEmpty()) {
            throw new VarveException(
                    "INVALID_TEMP_OBJ_REFERENCE",
                    "A stored view cannot read a temporary one. Make both temporary, or neither.");
        }
        boolean isTable = catalog.table(key).exists();
        if (isTable || catalog.view(key) != null) {
            if (create.existing() == Existing.KEEP) {
                return;
            }
            if (create.existing() == Existing.FAIL) {
                throw Tables.alreadyExists(key);
            }
            if (isTable) {
                throw new VarveException(
                        "EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE", key + " is a table, which a view cannot replace.");
            }
        }
        refuseCycle(key.parts(), run);
        catalog.putView(key, view);
    }

    private static void refuseCycle(List<String> qualifier, Run run) {
        if (run.namespace().viewsRead().contains(qualifier)) {
            throw new VarveException("RECURSIVE_VIEW", "The view would read itself. Give the new one another name.");
        }
    }

    static Result drop(Statement.DropView drop, Run run) {
        if (dropTemporary(drop.name(), run)) {
            return run.done(0);
        }
        TableKey key = run.key(drop.name());
        if (run.catalog().view(key) != null) {
            run.catalog().dropView(key);
        } else if (run.catalog().table(key).exists()) {
            throw new VarveException("WRONG_COMMAND_FOR_OBJECT_TYPE", key + " is a table. Use DROP TABLE.");
        } else if (!drop.ifExists()) {
            throw run.catalog().notFound(key);
        }
        return run.done(0);
    }

    static boolean dropTemporary(Name name, Run run) {
        return name.parts().size() == 1
                && run.session().temporaryViews().remove(name.last().toLowerCase(Locale.ROOT)) != null;
    }
}
