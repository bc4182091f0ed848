package dev.varve.internal.sql.bind;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a query is resolved against.
 *
 * @param named the queries of the WITH clauses in force, by lower-case name; each use binds one afresh
 * @param view of the view that the query is in, if any
 */
public record Context(
        Environment environment,
        Namespace namespace,
        List<? extends Expression> parameters,
        Map<String, Supplier<Bound>> named,
        int viewDepth,
        Namespace.@Nullable Origin view) {
    private static final int MAX_VIEW_DEPTH = 100;

    public Context(Environment environment, Namespace namespace, List<? extends Expression> parameters) {
        this(environment, namespace, parameters, Map.of(), 0, null);
    }

    Context naming(String name, Supplier<Bound> query) {
        Map<String, Supplier<Bound>> more = new HashMap<>(named);
        more.put(name.toLowerCase(Locale.ROOT), query);
        return new Context(environment, namespace, parameters, more, viewDepth, view);
    }

    Context inside(Namespace.View entered) {
        if (viewDepth == MAX_VIEW_DEPTH) {
            throw new VarveException(
                    "RECURSIVE_VIEW",
                    "The view " + String.join(".", entered.qualifier()) + " refers to itself. Replace it.");
        }
        Namespace.Origin origin = entered.origin();
        Environment own = new Environment(
                Objects.requireNonNullElse(origin.zone(), environment.zone()),
                environment.startMicros(),
                origin.schema());
        return new Context(own, namespace, List.of(), Map.of(), viewDepth + 1, origin);
    }

    /** The table or view that a name stands for here. */
    Namespace.Entry resolve(Name name, Namespace.@Nullable AsOf asOf) {
        boolean isStored = view != null
                && name.parts().size() == 1
                && !view.temporaryViews().contains(name.last().toLowerCase(Locale.ROOT));
        return namespace.resolve(
                isStored ? new Name(List.of(environment.schema(), name.last()), name.position()) : name,
                environment.schema(),
                asOf);
    }
}
