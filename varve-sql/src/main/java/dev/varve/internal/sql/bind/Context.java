package dev.varve.internal.sql.bind;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a query is resolved against.
 *
 * @param named the queries of the WITH clauses in force, by lower-case name; each use binds one afresh
 */
public record Context(
        Environment environment,
        Namespace namespace,
        List<? extends Expression> parameters,
        Map<String, Supplier<Bound>> named,
        int viewDepth) {
    private static final int MAX_VIEW_DEPTH = 100;

    public Context(Environment environment, Namespace namespace, List<? extends Expression> parameters) {
        this(environment, namespace, parameters, Map.of(), 0);
    }

    Context naming(String name, Supplier<Bound> query) {
        Map<String, Supplier<Bound>> more = new HashMap<>(named);
        more.put(name.toLowerCase(Locale.ROOT), query);
        return new Context(environment, namespace, parameters, more, viewDepth);
    }

    Context inside(Namespace.View view) {
        if (viewDepth == MAX_VIEW_DEPTH) {
            throw new VarveException(
                    "RECURSIVE_VIEW",
                    "The view " + String.join(".", view.qualifier()) + " refers to itself. Replace it.");
        }
        Environment own = new Environment(environment.zone(), environment.startMicros(), view.schema());
        return new Context(own, namespace, List.of(), Map.of(), viewDepth + 1);
    }
}
