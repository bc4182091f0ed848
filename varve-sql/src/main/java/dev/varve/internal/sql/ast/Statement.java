package dev.varve.internal.sql.ast;

import dev.varve.internal.columnar.type.Field;
import java.time.Duration;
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
                || this instanceof Inspection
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
            @Nullable String comment,
            Map<String, String> columnComments,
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

    /** A table to change, with the queries of the statement's WITH clause. */
    record Target(Name name, @Nullable String alias, List<Query.Named> with, boolean recursive) {
        public Target(Name name) {
            this(name, null, List.of(), false);
        }
    }

    /** The column may be a field inside one. */
    record Assignment(Name column, Node value) {}

    record Update(
            Target target,
            List<Assignment> assignments,
            @Nullable Node where) implements Statement {}

    record Delete(Target target, @Nullable Node where) implements Statement {}

    record Merge(Target target, Relation source, Node on, List<Clause> clauses) implements Statement {
        /** Which rows a clause is for. */
        public enum When {
            MATCHED,
            NOT_MATCHED,
            NOT_MATCHED_BY_SOURCE
        }

        /** A star has neither columns nor values, and an INSERT may have values alone. */
        public record Clause(
                When when, @Nullable Node condition, boolean deletes, List<Name> columns, List<Node> values) {}
    }

    record Truncate(Name table) implements Statement {}

    /** {@code parent} leads to the struct that gets the field, and is empty for a column of the table. */
    record NewColumn(
            List<String> parent, Field field, @Nullable String comment) {}

    record AddColumns(Name table, List<NewColumn> columns) implements Statement {}

    record SetProperties(Name table, Map<String, String> properties) implements Statement {}

    record UnsetProperties(Name table, List<String> keys) implements Statement {}

    record Optimize(Name table, boolean full, @Nullable Node where, List<Node> zOrderBy) implements Statement {}

    record Vacuum(Name table, @Nullable Duration retention, boolean dryRun) implements Statement {}

    /** SHOW, and DESCRIBE of tables and queries. */
    sealed interface Inspection extends Statement {}

    record DescribeTable(Name name, boolean extended) implements Inspection {}

    record DescribeQuery(Query query) implements Inspection {}

    record DescribeHistory(Name table, int limit) implements Inspection {}

    record DescribeDetail(Name table) implements Inspection {}

    record ShowTables(boolean onlyViews, @Nullable Name schema, String pattern) implements Inspection {}

    record ShowSchemas(String pattern) implements Inspection {}

    record ShowColumns(Name name) implements Inspection {}

    record ShowProperties(Name table, @Nullable String key) implements Inspection {}

    /** What a CREATE does when the name is taken. */
    enum Existing {
        FAIL,
        KEEP,
        REPLACE,
        /** Replaces, and fails when there is nothing to replace. */
        REQUIRE
    }
}
