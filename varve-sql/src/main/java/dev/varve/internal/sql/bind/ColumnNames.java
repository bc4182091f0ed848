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
        if (node instanceof Node.Aliased aliased) {
            return aliased.names().get(0);
        }
        if (node instanceof Node.Reference reference) {
            return reference.parts().get(reference.parts().size() - 1);
        }
        if (node instanceof Node.Dereference member) {
            return member.field();
        }
        return node instanceof Node.VariantAccess access ? access.lastName() : null;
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
        if (node instanceof Node.Literal literal) {
            return literal.value() == null ? "NULL" : ValueText.cast(literal.value(), literal.type(), ZoneOffset.UTC);
        }
        if (node instanceof Node.TypedLiteral literal) {
            return literal.type().sql() + " '" + literal.text() + "'";
        }
        if (node instanceof Node.Cast cast) {
            return (cast.failOnError() ? "CAST(" : "TRY_CAST(") + text(cast.operand()) + " AS "
                    + cast.type().sql() + ")";
        }
        if (node instanceof Node.Call call) {
            return text(call);
        }
        String name = given(node);
        return name != null
                ? name
                : node instanceof Node.Star
                        ? "1"
                        : node.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "()";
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
