package dev.varve.internal.sql.explore;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.sql.export.ControlCharacters;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.variant.VariantPath;
import java.util.Locale;

/** Spells paths as SQL, so that they can be pasted into a query. */
public final class PathText {
    static final String ANY_ELEMENT = "[*]";

    private PathText() {}

    static String of(String column, VariantPath path) {
        String text = column;
        for (int i = 0; i < path.size(); i++) {
            text += path.step(i) instanceof VariantPath.Key key
                    ? key(key.name(), i == 0)
                    : element(path.step(i).toString(), i == 0);
        }
        return text;
    }

    static String key(String name, boolean isFirst) {
        return Field.quote(name).equals(name) ? (isFirst ? ":" : ".") + name : ":[" + literal(name) + "]";
    }

    static String anyKey(boolean isFirst) {
        return isFirst ? ":*" : ".*";
    }

    static String element(String subscript, boolean isFirst) {
        return isFirst ? ":" + subscript : subscript;
    }

    private static String literal(String text) {
        return "'" + ControlCharacters.escape(text.replace("\\", "\\\\").replace("'", "\\'"), false) + "'";
    }

    /** In backticks unless it is a plain word and no keyword. */
    public static String identifier(String name) {
        return Parsing.keywords().contains(name.toUpperCase(Locale.ROOT)) ? "`" + name + "`" : Field.quote(name);
    }
}
