package dev.varve.internal.sql.function;

import dev.varve.internal.sql.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Functions that belong together, and are loaded together. */
public abstract class Family {
    /** The title of the families whose functions aggregate. */
    protected static final String AGGREGATES = "Aggregates";

    private final String title;
    private final List<Definition> definitions = new ArrayList<>();

    /** @param title the heading in the reference, which families may share */
    protected Family(String title) {
        this.title = title;
    }

    /** Defines a function; see {@link Definition}. */
    protected final void define(String usage, String summary, Function<Invocation, Expression> binder) {
        definitions.add(new Definition(usage, summary, title.equals(AGGREGATES), binder));
    }

    public final String title() {
        return title;
    }

    public final List<Definition> definitions() {
        return definitions;
    }
}
