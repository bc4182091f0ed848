package dev.varve.internal.sql.bind;

import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.plan.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names in a FROM clause stand for. */
public interface Namespace {
    /** A table or a view, with the qualifier that its columns can be written with. */
    sealed interface Entry {
        List<String> qualifier();
    }

    record Table(List<String> qualifier, Source source) implements Entry {}

    /** {@code schema} is the one that was current when the view was made; {@code columns} may be empty. */
    record View(List<String> qualifier, Query query, List<String> columns, String schema) implements Entry {}

    /** VERSION AS OF or TIMESTAMP AS OF, evaluated: a version, or microseconds. */
    record AsOf(boolean byVersion, long point) {}

    /** Throws if there is no such table or view. */
    Entry resolve(Name name, String currentSchema, @Nullable AsOf asOf);

    boolean hasTableFunction(String name);

    Source tableFunction(String name, List<Constant> arguments, Map<String, Constant> namedArguments);
}
