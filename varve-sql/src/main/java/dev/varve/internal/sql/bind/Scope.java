package dev.varve.internal.sql.bind;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Suggestions;
import dev.varve.internal.sql.plan.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names that an expression can use. A name that this scope lacks is looked for in its parent. */
public record Scope(List<Entry> entries, @Nullable Scope parent) {
    public static final Scope EMPTY = new Scope(List.of(), null);

    static final String WRONG_ALIAS_COUNT = "ASSIGNMENT_ARITY_MISMATCH";

    /** When a name is seen. */
    public enum Visibility {
        ALWAYS,
        /** Only by name, like the file that a row came from. */
        NOT_IN_STAR,
        /** Only after its table's name, like each side's copy of a USING column. */
        QUALIFIED
    }

    public record Entry(List<String> qualifier, String name, Expression value, Visibility visibility) {
        public Entry(List<String> qualifier, String name, Expression value) {
            this(qualifier, name, value, Visibility.ALWAYS);
        }

        boolean isUnder(List<String> written) {
            int skipped = qualifier.size() - written.size();
            boolean matches = skipped >= 0 && (visibility != Visibility.QUALIFIED || !written.isEmpty());
            for (int i = 0; matches && i < written.size(); i++) {
                matches = written.get(i).equalsIgnoreCase(qualifier.get(skipped + i));
            }
            return matches;
        }
    }

    /** What the first {@code length} parts of a dotted name stand for; the others are fields. */
    record Match(Expression value, int length) {}

    public static List<Entry> entries(List<String> qualifier, List<Column> columns) {
        return Lists.map(columns, column -> new Entry(qualifier, column.name(), column));
    }

    static List<String> checkedAliases(List<String> names, int columnCount, String condition) {
        if (names.size() != columnCount) {
            throw new VarveException(
                    condition,
                    "There are " + columnCount + " columns but " + names.size() + " names for them: " + names + ".");
        }
        return names;
    }

    /** This scope with more names, which hide its own. */
    public Scope under(List<Entry> preferred) {
        return new Scope(preferred, this);
    }

    /** This scope with more names, which its own hide but which hide those of the queries around it. */
    Scope over(List<Entry> fallback) {
        return new Scope(entries, new Scope(fallback, parent));
    }

    @Nullable
    Match find(List<String> parts) {
        for (int length = Math.min(parts.size(), 4); length > 0; length--) {
            Expression found = null;
            for (Entry entry : entries) {
                if (entry.name.equalsIgnoreCase(parts.get(length - 1)) && entry.isUnder(parts.subList(0, length - 1))) {
                    if (found != null && !found.equals(entry.value)) {
                        throw new VarveException(
                                "AMBIGUOUS_REFERENCE",
                                "`" + entry.name + "` could be more than one column. Put its table's name before it,"
                                        + " or give the columns different aliases.");
                    }
                    found = entry.value;
                }
            }
            if (found != null) {
                return new Match(found, length);
            }
        }
        return parent == null ? null : parent.find(parts);
    }

    /** What {@code qualifier.*} lists. */
    public List<Entry> star(List<String> qualifier) {
        List<Entry> listed = new ArrayList<>(entries);
        listed.removeIf(entry -> entry.visibility == Visibility.NOT_IN_STAR || !entry.isUnder(qualifier));
        return listed;
    }

    VarveException unresolved(List<String> parts) {
        Set<String> names = new HashSet<>();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            scope.entries.forEach(entry -> names.add(entry.name));
        }
        return new VarveException(
                names.isEmpty() ? "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION" : "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                "There is no column `" + String.join("`.`", parts) + "`."
                        + Suggestions.sentence(parts.getLast(), names));
    }
}
