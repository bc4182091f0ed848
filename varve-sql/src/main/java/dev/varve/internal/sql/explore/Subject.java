package dev.varve.internal.sql.explore;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.parquet.read.variant.VariantNode;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.function.Suggestions;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.session.Run;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What DESCRIBE VARIANT looks at: a table, view or files, and one or all of its VARIANT columns. */
record Subject(Name table, Bound rows, List<Column> variants, Run run) {
    /** The name is a table's, or a table's and then a column's. */
    static Subject resolve(Name name, Relation.@Nullable TimeTravel asOf, Run run) {
        List<String> parts = name.parts();
        Name prefix = new Name(parts.subList(0, parts.size() - 1), name.position());
        boolean endsInColumn = parts.size() > 3
                || (parts.size() == 3 && !Catalog.isOwn(parts.getFirst()))
                || (parts.size() == 2 && exists(prefix, run) && !exists(name, run));
        Name table = endsInColumn ? prefix : name;
        Bound rows = run.bind(Query.Select.all(new Relation.Table(table, asOf)));
        List<Column> variants = rows.columns().stream()
                .filter(column -> column.type() == VARIANT)
                .toList();
        List<Column> chosen = variants.stream()
                .filter(column -> !endsInColumn || column.name().equalsIgnoreCase(name.last()))
                .toList();
        if (chosen.isEmpty()) {
            throw name.position()
                    .error(
                            "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                            table + " has no VARIANT column" + (endsInColumn ? " `" + name.last() + "`." : ".")
                                    + Suggestions.sentence(name.last(), Lists.map(variants, Column::name)));
        }
        return new Subject(table, rows, chosen, run);
    }

    private static boolean exists(Name name, Run run) {
        try {
            run.namespace().resolve(name, run.environment().schema(), null);
            return true;
        } catch (VarveException e) {
            return !e.condition().endsWith("_NOT_FOUND") && !e.condition().equals("INVALID_SCHEMA_OR_RELATION_NAME");
        }
    }

    Morsels open(Column column) {
        return run.open(new Bound(rows.plan(), List.of(column)));
    }

    List<FoundPath> paths(Column column, int maxKeys) {
        return Profiler.all(
                PathText.identifier(column.name()),
                open(column),
                maxKeys,
                run.execution().cancellation());
    }

    /** The layout of the column in each file; none if a view computes it. */
    List<Optional<VariantNode>> layouts(Column column) {
        Plan plan = new Bound(rows.plan(), List.of(column)).optimized(run.environment());
        while (plan instanceof Plan.Project project
                && project.definitions().stream().allMatch(Column.class::isInstance)) {
            plan = project.input();
        }
        return plan instanceof Plan.Scan scan && scan.positions().length == 1
                ? Layouts.of(scan.source(), scan.positions()[0], run.catalog().storage())
                        .toList()
                : List.of();
    }
}
