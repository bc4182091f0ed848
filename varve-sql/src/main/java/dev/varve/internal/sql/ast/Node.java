package dev.varve.internal.sql.ast;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as written. Operators are calls named by their symbol. */
public sealed interface Node {
    /** The value is boxed as {@code Values} describes. */
    record Literal(@Nullable Object value, DataType type) implements Node {}

    /** Such as {@code DATE '2030-01-01'}, whose value may depend on the session's time zone. */
    record TypedLiteral(String text, DataType type, Position position) implements Node {}

    /** The {@code ?} with this number, from zero. */
    record Parameter(int index) implements Node {}

    /** Names joined by dots: a column, perhaps after its table and before fields. */
    record Reference(List<String> parts, Position position) implements Node {}

    record Dereference(Node base, String field, Position position) implements Node {}

    /** {@code *}, or the columns of a table or the fields of a struct before it. */
    record Star(@Nullable Node owner, List<Name> except, Position position) implements Node {}

    record Call(String name, List<Node> arguments, Modifiers modifiers, Position position) implements Node {
        public static Call of(String name, Position position, Node... arguments) {
            return new Call(name, List.of(arguments), Modifiers.NONE, position);
        }
    }

    /** What an aggregate or window function can have beside its arguments. */
    record Modifiers(
            boolean distinct,
            boolean ignoreNulls,
            boolean respectNulls,
            List<SortKey> withinGroup,
            @Nullable Node filter,
            @Nullable WindowSpecification window) {
        public static final Modifiers NONE = new Modifiers(false, false, false, List.of(), null, null);
    }

    record NamedArgument(String name, Node value) implements Node {}

    record Lambda(List<String> parameters, Node body) implements Node {}

    record Cast(Node operand, DataType type, boolean failOnError, Position position) implements Node {}

    /** The colon syntax. */
    record VariantAccess(Node base, VariantPath path, String lastName, Position position) implements Node {}

    /** With one alias, or several for the columns of a generator. */
    record Aliased(Node operand, List<String> names) implements Node {}

    record ScalarSubquery(Query query, Position position) implements Node {}

    record Exists(Query query) implements Node {}

    record InSubquery(Node operand, Query query, Position position) implements Node {}

    record SortKey(Node operand, boolean descending, boolean nullsFirst) {}

    /** Either the name of a window, or its parts. */
    record WindowSpecification(
            @Nullable String name,
            List<Node> partitionBy,
            List<SortKey> orderBy,
            @Nullable Frame frame) {}

    record Frame(boolean countsRows, Bound start, Bound end) {}

    /**
     * One end of a frame.
     *
     * @param direction -1 for PRECEDING, 0 for CURRENT ROW and 1 for FOLLOWING
     * @param distance null for UNBOUNDED and CURRENT ROW
     */
    record Bound(int direction, @Nullable Node distance) {}
}
