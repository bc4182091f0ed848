package dev.varve.internal.sql.ast;

import dev.varve.internal.columnar.type.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Statement {
    /** Whether running it leaves every file as it was. */
    default boolean isReadOnly() {
        return this instanceof Select
                || this instanceof Explain
                || this instanceof DescribeVariant
                || this instanceof Use
                || this instanceof Setting
                || (this instanceof CreateView view && view.temporary());
    }

    record Select(Query query) implements Statement {}

    record Explain(Statement statement, boolean analyze) implements Statement {}

    record Use(Name schema) implements Statement {}

    /** Without a value, shows the setting. */
    record Setting(String key, @Nullable String value) implements Statement {}

    record CreateSchema(Name name, boolean ifNotExists) implements Statement {}

    record DropSchema(Name name, boolean ifExists, boolean cascade) implements Statement {}

    /** {@code text} is the query's own SQL, which is what a view stores. */
    record CreateView(Name name, Existing existing, boolean temporary, List<String> columns, String text)
            implements Statement {}

    /** It has either paths and a format, or a query. */
    record CopyInto(
            Name table,
            List<String> paths,
            @Nullable Query query,
            String format,
            Map<String, String> formatOptions,
            Map<String, String> copyOptions)
            implements Statement {}

    record DescribeVariant(
            Name name, Relation.@Nullable TimeTravel asOf, Relation.@Nullable TimeTravel since, boolean asView)
            implements Statement {}

    record CopyTo(Query query, String path, Map<String, String> options) implements Statement {}

    record DropView(Name name, boolean ifExists) implements Statement {}

    record CreateTable(
            Name name,
            Existing existing,
            List<Field> columns,
            @Nullable String format,
            List<String> partitionBy,
            @Nullable String location,
            Map<String, String> properties,
            @Nullable Query query)
            implements Statement {}

    record DropTable(Name name, boolean ifExists) implements Statement {}

    /** {@code partition} holds the columns that a PARTITION clause gives a value. */
    record Insert(
            Name table,
            boolean overwrite,
            Map<String, Node> partition,
            List<String> columns,
            boolean byName,
            Query query)
            implements Statement {}

    /** What a CREATE does when the name is taken. */
    enum Existing {
        FAIL,
        KEEP,
        REPLACE,
        /** Replaces, and fails when there is nothing to replace. */
        REQUIRE
    }
}
