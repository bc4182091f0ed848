package dev.varve.internal.sql.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a FROM clause reads. */
public sealed interface Relation {
    record Table(Name name, @Nullable TimeTravel asOf) implements Relation {}

    record TimeTravel(boolean byVersion, Node point) {}

    record Values(List<List<Node>> rows, Position position) implements Relation {}

    /** A table function, or a generator such as {@code explode}. */
    record TableFunction(Node.Call call, boolean lateral) implements Relation {}

    record Subquery(Query query, boolean lateral) implements Relation {}

    record Aliased(Relation relation, String name, List<String> columns, Position position) implements Relation {}

    /** {@code using} is null unless the join has USING or is NATURAL, for which it is empty. */
    record Join(
            Kind kind,
            Relation left,
            Relation right,
            @Nullable Node on,
            @Nullable List<String> using,
            Position position)
            implements Relation {
        /** The joins that SQL can spell. */
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL,
            SEMI,
            ANTI
        }
    }

    record LateralView(Relation input, Node.Call call, boolean outer, String name, List<String> columns)
            implements Relation {}

    record Pivot(Relation input, List<Node> aggregates, List<String> columns, List<Node> values, Position position)
            implements Relation {}

    record Unpivot(Relation input, String value, String label, List<Node> columns, boolean keepNulls)
            implements Relation {}
}
