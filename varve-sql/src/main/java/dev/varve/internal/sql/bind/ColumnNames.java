package dev.varve.internal.sql.bind;

import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.plan.Lists;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The names of result columns that have no alias, close to those that Spark gives. */
final class ColumnNames {
    private ColumnNames() {}

    /** The name that an expression has of itself, or null. */
    static @Nullable String given(Node node) {
        return switch (node) {
            case Node.Aliased aliased -> aliased.names().getFirst();
            case Node.Reference reference -> reference.parts().getLast();
            case Node.Dereference member -> member.field();
            case Node.VariantAccess access -> access.lastName();
            default -> null;
        };
    }

    static String of(Node node) {
        Node inner = node;
        while (inner instanceof Node.Cast cast) {
            inner = cast.operand();
        }
        String name = given(inner);
        return name != null ? name : text(node);
    }

    private static String text(Node node) {
        return switch (node) {
            case Node.Literal literal ->
                literal.value() == null ? "NULL" : ValueText.cast(literal.value(), literal.type(), ZoneOffset.UTC);
            case Node.TypedLiteral literal -> literal.type().sql() + " '" + literal.text() + "'";
            case Node.Cast cast ->
                (cast.failOnError() ? "CAST(" : "TRY_CAST(") + text(cast.operand()) + " AS "
                        + cast.type().sql() + ")";
            case Node.Call call -> text(call);
            case Node.Star _ -> "1";
            default -> {
                String name = given(node);
                yield name != null ? name : node.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "()";
            }
        };
    }

    private static String text(Node.Call call) {
        List<String> arguments = Lists.map(call.arguments(), ColumnNames::text);
        String name = call.name();
        if (name.equals("[]")) {
            return arguments.get(0) + "[" + arguments.get(1) + "]";
        }
        return Call.isInfix(name, arguments.size())
                ? "(" + String.join(" " + name.toUpperCase(Locale.ROOT) + " ", arguments) + ")"
                : name + (call.modifiers().distinct() ? "(DISTINCT " : "(") + String.join(", ", arguments) + ")";
    }
}
