package dev.varve.internal.sql.function;

import dev.varve.internal.sql.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * One SQL function.
 *
 * @param usage its name and parameters, such as {@code substring(str, pos[, len])} or {@code concat(value...)}, from
 *     which the number and names of the arguments are checked. Aliases follow the name, as in {@code lower|lcase(str)}.
 * @param summary one sentence for the reference
 * @param binder checks the arguments' types and returns the expression that does the work
 */
public record Definition(String usage, String summary, boolean isAggregate, Function<Invocation, Expression> binder) {
    public List<String> names() {
        String names = usage.substring(0, usage.indexOf('('));
        return names.length() == 1 ? List.of(names) : split(names, '|');
    }

    public List<String> parameters() {
        return split(
                usage.substring(usage.indexOf('(') + 1, usage.length() - 1)
                        .replace("[", "")
                        .replace("]", ""),
                ',');
    }

    public boolean accepts(int argumentCount) {
        int optional = usage.indexOf('[', usage.indexOf('('));
        String required = usage.substring(usage.indexOf('(') + 1, optional < 0 ? usage.length() - 1 : optional);
        return argumentCount >= split(required, ',').size()
                && (usage.contains("...") || argumentCount <= parameters().size());
    }

    private static List<String> split(String text, char separator) {
        List<String> parts = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = text.indexOf(separator, start);
            end = end < 0 ? text.length() : end;
            parts.add(text.substring(start, end).trim());
        }
        return parts;
    }
}
