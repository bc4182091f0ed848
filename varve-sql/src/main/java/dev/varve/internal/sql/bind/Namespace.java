package dev.varve.internal.sql.bind;

import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.plan.Source;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the names in a FROM clause stand for. */
public interface Namespace {
    /** A table or a view, with the qualifier that its columns can be written with. */
    sealed interface Entry {
        List<String> qualifier();
    }

    record Table(List<String> qualifier, Source source) implements Entry {}

    /** {@code columns} may be empty. */
    record View(List<String> qualifier, Query query, List<String> columns, Origin origin) implements Entry {}

    /**
     * What a view keeps of the session that made it.
     *
     * @param zone null for that of the session that reads it
     * @param temporaryViews those that it read then; a later one does not take the place of a table
     */
    record Origin(String schema, @Nullable ZoneId zone, Set<String> temporaryViews) {}

    /** VERSION AS OF or TIMESTAMP AS OF, evaluated: a version, or microseconds. */
    record AsOf(boolean byVersion, long point) {}

    /** Throws if there is no such table or view. */
    Entry resolve(Name name, String currentSchema, @Nullable AsOf asOf);

    boolean hasTableFunction(String name);

    Source tableFunction(String name, List<Constant> arguments, Map<String, Constant> namedArguments);
}
