package dev.varve.internal.sql.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query as written. */
public sealed interface Query {
    record Select(
            boolean distinct,
            List<Node> items,
            @Nullable Relation from,
            @Nullable Node where,
            @Nullable Grouping groupBy,
            @Nullable Node having,
            Map<String, Node.WindowSpecification> windows,
            @Nullable Node qualify)
            implements Query {
        public static Select of(List<Node> items, Relation from, @Nullable Node where) {
            return new Select(false, items, from, where, null, null, Map.of(), null);
        }

        /** {@code SELECT * FROM} the relation. */
        public static Select all(Relation from) {
            return of(List.of(new Node.Star(null, List.of(), Position.NONE)), from, null);
        }
    }

    /** GROUP BY, with ROLLUP and CUBE written out. A plain one is a single set and is not {@code explicitSets}. */
    record Grouping(List<Node> keys, List<List<Node>> sets, boolean explicitSets) {}

    record SetOperation(Operator operator, boolean all, Query left, Query right, Position position) implements Query {
        /** The three set operators. */
        public enum Operator {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    record Ordered(
            Query body,
            List<Node.SortKey> orderBy,
            @Nullable Node limit,
            @Nullable Node offset) implements Query {}

    record With(boolean recursive, List<Named> queries, Query body) implements Query {}

    /** One query of a WITH clause. */
    record Named(String name, List<String> columns, Query query) {}
}
