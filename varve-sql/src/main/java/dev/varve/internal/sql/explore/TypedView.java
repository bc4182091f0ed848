package dev.varve.internal.sql.explore;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;

/** Writes a CREATE VIEW with a typed column for each stable path: one outside arrays and maps, of one type, and not rare. */
final class TypedView {
    private static final int RAREST_ONE_IN = 100;

    private TypedView() {}

    static String sql(Subject subject) {
        Set<String> names = new HashSet<>();
        List<String> items = new ArrayList<>();
        for (Column column : subject.rows().columns()) {
            if (column.type() != VARIANT) {
                names.add(column.name().toLowerCase(Locale.ROOT));
                items.add(PathText.identifier(column.name()));
            }
        }
        for (Column column : subject.variants()) {
            int before = items.size();
            for (FoundPath found : subject.paths(column, PathProfile.Limits.DEFAULT_KEYS)) {
                DataType type = found.values().commonType();
                if (type != null && !found.repeats() && found.values().count() * RAREST_ONE_IN >= found.chances()) {
                    String name = nameOf(
                            column,
                            requireNonNull(found.path()),
                            subject.variants().size() > 1);
                    items.add(found.text() + "::" + type.sql() + " AS " + unique(name, names));
                }
            }
            if (items.size() == before) {
                items.add(PathText.identifier(column.name()) + " AS " + unique(plain(column.name()), names));
            }
        }
        Name table = subject.table();
        boolean inSchema = table.parts().size() > 1 && Catalog.isStorable(table.last());
        String view = plain(table.last().substring(table.last().lastIndexOf('/') + 1)) + "_typed";
        return "CREATE VIEW "
                + (inSchema
                        ? PathText.identifier(table.parts().get(table.parts().size() - 2)) + "."
                        : "")
                + PathText.identifier(view)
                + " AS\nSELECT\n  " + String.join(",\n  ", items)
                + "\nFROM " + String.join(".", Lists.map(table.parts(), PathText::identifier)) + ";";
    }

    private static String nameOf(Column column, VariantPath path, boolean withColumn) {
        StringJoiner name = new StringJoiner("_");
        if (withColumn || path.isRoot()) {
            name.add(column.name());
        }
        path.steps().forEach(step -> name.add(((VariantPath.Key) step).name()));
        return plain(name.toString());
    }

    /** Letters, digits and underscores, which every tool accepts. */
    private static String plain(String name) {
        return name.isEmpty() ? "_" : name.replaceAll("[^\\p{L}\\p{Nd}_]+", "_");
    }

    private static String unique(String wanted, Set<String> taken) {
        String name = wanted;
        for (int copy = 2; !taken.add(name.toLowerCase(Locale.ROOT)); copy++) {
            name = wanted + "_" + copy;
        }
        return PathText.identifier(name);
    }
}
