package dev.varve.internal.sql.catalog;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Position;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Namespace;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * A view, kept as its SQL and resolved anew by each query.
 *
 * @param selected the names that its query gave its columns then, so that a column added to a table stays out
 * @param columns the view's own names for them
 */
public record ViewDefinition(String sql, Namespace.Origin origin, List<String> selected, List<String> columns) {
    public Namespace.View resolve(List<String> qualifier) {
        Query query = ((Statement.Select) Parsing.statement(sql).statement()).query();
        Set<String> distinct = new HashSet<>(Lists.map(selected, name -> name.toLowerCase(Locale.ROOT)));
        if (distinct.size() == selected.size()) {
            List<Node> items = Lists.map(selected, name -> new Node.Reference(List.of(name), Position.NONE));
            query = Query.Select.of(items, new Relation.Subquery(query, false), null);
        }
        return new Namespace.View(qualifier, query, columns, origin);
    }

    String toJson() {
        VariantBuilder json = new VariantBuilder().beginObject();
        json.key("sql").appendString(sql).key("schema").appendString(origin.schema());
        json.key("zone").appendString(requireNonNull(origin.zone()).getId());
        json.key("selected").beginArray();
        selected.forEach(json::appendString);
        json.endArray().key("columns").beginArray();
        columns.forEach(json::appendString);
        return json.endArray().endObject().build().toJson();
    }

    static ViewDefinition fromJson(String text, String path) {
        try {
            Variant json = Variant.parseJson(text);
            Function<String, Variant> field = name -> Objects.requireNonNullElse(json.field(name), Variant.NULL);
            Variant zone = field.apply("zone");
            return new ViewDefinition(
                    field.apply("sql").getString(),
                    new Namespace.Origin(
                            field.apply("schema").getString(),
                            zone.isNull() ? null : ZoneId.of(zone.getString()),
                            Set.of()),
                    Lists.map(field.apply("selected").values(), Variant::getString),
                    Lists.map(field.apply("columns").values(), Variant::getString));
        } catch (VarveException | IllegalStateException | DateTimeException damaged) {
            throw new VarveException(
                    "INVALID_VIEW_TEXT",
                    path + " is not a view's definition. Delete it and create the view again.",
                    damaged);
        }
    }
}
