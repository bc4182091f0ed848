package dev.varve.internal.sql.command;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.delta.log.Protocol;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Namespace;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.function.core.LikePattern;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import dev.varve.internal.sql.source.TableSource;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SHOW and DESCRIBE, with Spark's columns. */
final class Inspections {
    private Inspections() {}

    static Result run(Statement.Inspection statement, Run run) {
        return switch (statement) {
            case Statement.DescribeTable describe -> describe(describe, run);
            case Statement.DescribeQuery describe ->
                run.rows(
                        texts("col_name", "data_type", "comment"),
                        columns(DeltaField.of(
                                        new Field("", run.bind(describe.query()).schema()))
                                .children()));
            case Statement.DescribeHistory history ->
                DeltaDescriptions.history(run.namespace().target(history.table()), history.limit(), run);
            case Statement.DescribeDetail detail -> DeltaDescriptions.detail(detail.table(), run);
            case Statement.ShowTables show -> tables(show, run);
            case Statement.ShowSchemas show ->
                run.rows(texts("namespace"), Lists.map(matching(run.catalog().schemas(), show.pattern()), List::of));
            case Statement.ShowColumns show ->
                run.rows(texts("col_name"), Lists.map(schema(show.name(), run).names(), List::of));
            case Statement.ShowProperties show -> properties(show, run);
        };
    }

    private static StructType schema(Name name, Run run) {
        return run.bind(Query.Select.all(new Relation.Table(name, null))).schema();
    }

    private static Result describe(Statement.DescribeTable describe, Run run) {
        Snapshot table =
                run.namespace().resolve(describe.name(), run.environment().schema(), null)
                                        instanceof Namespace.Table found
                                && found.source() instanceof TableSource source
                        ? source.snapshot()
                        : null;
        DeltaField root =
                table != null ? table.metadata().root() : DeltaField.of(new Field("", schema(describe.name(), run)));
        List<List<@Nullable String>> rows = columns(root.children());
        if (table != null && !table.partitionColumns().isEmpty()) {
            rows.add(List.of("# Partition Information", "", ""));
            rows.add(List.of("# col_name", "data_type", "comment"));
            rows.addAll(columns(Lists.map(
                    table.partitionColumns(),
                    name -> root.children().get(table.schema().indexOf(name)))));
        }
        if (table != null && describe.extended()) {
            rows.add(List.of("", "", ""));
            rows.add(List.of("# Detailed Table Information", "", ""));
            rows.add(List.of("Name", describe.name().toString(), ""));
            if (table.metadata().description() != null) {
                rows.add(List.of("Comment", table.metadata().description(), ""));
            }
            rows.add(List.of("Location", table.location(), ""));
            rows.add(List.of("Provider", "delta", ""));
            rows.add(List.of(
                    "Table Properties",
                    new TreeMap<>(table.properties())
                            .entrySet().stream().map(Object::toString).collect(Collectors.joining(",", "[", "]")),
                    ""));
        }
        return run.rows(texts("col_name", "data_type", "comment"), rows);
    }

    private static List<List<@Nullable String>> columns(List<DeltaField> fields) {
        return Lists.map(
                fields, field -> Arrays.asList(field.name(), ValueText.typeName(field.type()), field.comment()));
    }

    private static Result tables(Statement.ShowTables show, Run run) {
        String schema = show.schema() == null
                ? run.environment().schema()
                : Catalog.schema(show.schema(), Catalog.NESTED_SCHEMA);
        run.catalog().requireSchema(schema);
        List<String> stored = Lists.concat(
                run.catalog().views(schema),
                show.onlyViews() ? List.of() : run.catalog().tables(schema));
        List<List<Object>> rows = Lists.concat(
                Lists.map(matching(stored, show.pattern()), name -> List.of(schema, name, false)),
                Lists.map(
                        matching(run.session().temporaryViews().keySet(), show.pattern()),
                        name -> List.of("", name, true)));
        return run.rows(
                StructType.of(
                        new Field("namespace", STRING),
                        new Field(show.onlyViews() ? "viewName" : "tableName", STRING),
                        new Field("isTemporary", BOOLEAN)),
                rows);
    }

    /** In order. In Spark's patterns {@code *} is any text and {@code |} separates choices. */
    private static List<String> matching(Collection<String> names, String pattern) {
        List<LikePattern> choices = Lists.map(
                List.of(pattern.toLowerCase(Locale.ROOT).split("\\|", -1)),
                choice -> new LikePattern(
                        choice.strip().replaceAll("[%_\\\\]", "\\\\$0").replace('*', '%'), '\\'));
        return names.stream()
                .filter(name -> {
                    byte[] text = name.getBytes(UTF_8);
                    return choices.stream().anyMatch(choice -> choice.matches(text, 0, text.length));
                })
                .sorted()
                .toList();
    }

    private static Result properties(Statement.ShowProperties show, Run run) {
        Snapshot table = run.namespace().target(show.table());
        Map<String, String> properties = new TreeMap<>(table.properties());
        Protocol protocol = table.protocol();
        properties.put("delta.minReaderVersion", Integer.toString(protocol.readerVersion()));
        properties.put("delta.minWriterVersion", Integer.toString(protocol.writerVersion()));
        protocol.writerFeatures().forEach(feature -> properties.put("delta.feature." + feature, "supported"));
        String key = show.key();
        return run.rows(
                texts("key", "value"),
                key == null
                        ? Lists.map(properties.entrySet(), entry -> List.of(entry.getKey(), entry.getValue()))
                        : List.of(List.of(
                                key,
                                properties.getOrDefault(
                                        key, "Table " + show.table() + " does not have property: " + key))));
    }

    private static StructType texts(String... names) {
        return new StructType(Lists.map(List.of(names), name -> new Field(name, STRING)));
    }
}
