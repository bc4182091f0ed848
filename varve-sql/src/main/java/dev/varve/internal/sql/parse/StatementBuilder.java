package dev.varve.internal.sql.parse;

import static dev.varve.internal.sql.parse.Syntax.name;
import static dev.varve.internal.sql.parse.Syntax.word;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.ast.Statement.Existing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds statements from the parse tree. */
final class StatementBuilder extends SqlBaseVisitor<Statement> {
    private final QueryBuilder queries = new QueryBuilder();

    int parameterCount() {
        return queries.expressions.parameterCount();
    }

    @Override
    public Statement visitQueryStatement(SqlParser.QueryStatementContext context) {
        return new Statement.Select(queries.query(context.query()));
    }

    @Override
    public Statement visitExplain(SqlParser.ExplainContext context) {
        return new Statement.Explain(
                visit(context.statement()), !context.ANALYZE().isEmpty());
    }

    @Override
    public Statement visitUse(SqlParser.UseContext context) {
        return new Statement.Use(name(context.name()));
    }

    @Override
    public Statement visitSetTimeZone(SqlParser.SetTimeZoneContext context) {
        return new Statement.Setting("spark.sql.session.timeZone", Literals.string(context.string()));
    }

    @Override
    public Statement visitSet(SqlParser.SetContext context) {
        SqlParser.SettingValueContext value = context.settingValue();
        String text = value == null
                ? null
                : value.getChildCount() == 1 && value.getStart().getType() == SqlLexer.STRING
                        ? Literals.string(value.getStart())
                        : Syntax.text(value.getStart(), value.getStop());
        return new Statement.Setting(dotted(context.settingName()), text);
    }

    @Override
    public Statement visitCreateSchema(SqlParser.CreateSchemaContext context) {
        return new Statement.CreateSchema(name(context.name()), context.ifNotExists() != null);
    }

    @Override
    public Statement visitDropSchema(SqlParser.DropSchemaContext context) {
        return new Statement.DropSchema(name(context.name()), context.ifExists() != null, context.CASCADE() != null);
    }

    @Override
    public Statement visitCreateView(SqlParser.CreateViewContext context) {
        return new Statement.CreateView(
                name(context.name()),
                existing(
                        context.REPLACE() != null ? Existing.REPLACE : Existing.FAIL,
                        context.ifNotExists(),
                        "CREATE_VIEW_WITH_IF_NOT_EXISTS_AND_REPLACE"),
                context.TEMP() != null || context.TEMPORARY() != null,
                Syntax.words(context.viewColumn()),
                Syntax.text(context.query().getStart(), context.query().getStop()));
    }

    @Override
    public Statement visitDescribeVariant(SqlParser.DescribeVariantContext context) {
        return new Statement.DescribeVariant(
                name(context.name()),
                queries.timeTravel(context.asOf()),
                context.since == null
                        ? null
                        : new Relation.TimeTravel(
                                true, Literals.number(context.since.getText(), Syntax.position(context.since))),
                context.VIEW() != null);
    }

    @Override
    public Statement visitCopyInto(SqlParser.CopyIntoContext context) {
        if (context.query() == null && context.format == null) {
            throw Syntax.position(context.getStop())
                    .error("PARSE_SYNTAX_ERROR", "Add FILEFORMAT = JSON, XML or PARQUET after the path.");
        }
        if (context.query() != null && context.formatOptions != null) {
            throw Syntax.position(context.formatOptions)
                    .error("PARSE_SYNTAX_ERROR", "With a query, give these options to read_json or read_xml.");
        }
        return new Statement.CopyInto(
                name(context.name()),
                context.STRING().stream()
                        .map(path -> Literals.string(path.getSymbol()))
                        .toList(),
                context.query() == null ? null : queries.query(context.query()),
                context.format == null ? "" : context.format.getText(),
                properties(context.formatOptions),
                properties(context.copyOptions));
    }

    @Override
    public Statement visitCopyTo(SqlParser.CopyToContext context) {
        Map<String, String> options = new LinkedHashMap<>();
        for (SqlParser.CopyOptionContext option : context.copyOption()) {
            options.put(
                    option.key.getText(),
                    option.string() != null
                            ? Literals.string(option.string())
                            : option.setting != null ? option.setting.getText() : "true");
        }
        Query query = context.query() != null
                ? queries.query(context.query())
                : Query.Select.all(new Relation.Table(name(context.name()), null));
        return new Statement.CopyTo(query, Literals.string(context.string()), options);
    }

    @Override
    public Statement visitDropView(SqlParser.DropViewContext context) {
        return new Statement.DropView(name(context.name()), context.ifExists() != null);
    }

    @Override
    public Statement visitCreateTable(SqlParser.CreateTableContext context) {
        List<Field> columns = Syntax.fields(context.field());
        List<String> partitionBy = new ArrayList<>();
        Map<String, String> properties = new LinkedHashMap<>();
        String format = null;
        String location = null;
        String comment = null;
        Map<String, String> columnComments = new LinkedHashMap<>();
        for (SqlParser.FieldContext field : context.field()) {
            if (field.comment() != null) {
                columnComments.put(word(field), Literals.string(field.comment().string()));
            }
        }
        for (SqlParser.TableClauseContext clause : context.tableClause()) {
            format = clause.USING() != null ? word(clause.word()) : format;
            location = clause.LOCATION() != null ? Literals.string(clause.string()) : location;
            comment =
                    clause.comment() != null ? Literals.string(clause.comment().string()) : comment;
            properties.putAll(properties(clause.properties()));
            for (SqlParser.PartitionColumnContext column : clause.partitionColumn()) {
                partitionBy.add(word(column));
                if (column.dataType() != null) {
                    columns.add(new Field(word(column), Syntax.type(column.dataType())));
                }
            }
        }
        Existing replace = context.CREATE() == null ? Existing.REQUIRE : Existing.REPLACE;
        return new Statement.CreateTable(
                name(context.name()),
                existing(
                        context.REPLACE() != null ? replace : Existing.FAIL,
                        context.ifNotExists(),
                        "PARSE_SYNTAX_ERROR"),
                columns,
                format,
                partitionBy,
                location,
                properties,
                comment,
                columnComments,
                context.query() == null ? null : queries.query(context.query()));
    }

    @Override
    public Statement visitDropTable(SqlParser.DropTableContext context) {
        return new Statement.DropTable(name(context.name()), context.ifExists() != null);
    }

    @Override
    public Statement visitInsert(SqlParser.InsertContext context) {
        Map<String, Node> partition = new LinkedHashMap<>();
        if (context.partitionValues() != null) {
            for (SqlParser.PartitionValueContext value :
                    context.partitionValues().partitionValue()) {
                if (value.expression() != null) {
                    partition.put(word(value), queries.expressions.visit(value.expression()));
                }
            }
        }
        return new Statement.Insert(
                name(context.name()),
                context.OVERWRITE() != null,
                partition,
                Syntax.names(context.names()),
                context.NAME() != null,
                queries.with(context.with(), queries.query(context.query())));
    }

    @Override
    public Statement visitTableStatement(SqlParser.TableStatementContext context) {
        return new TableCommandBuilder(queries).visit(context.tableCommand());
    }

    private static Existing existing(Existing byVerb, SqlParser.@Nullable IfNotExistsContext clause, String condition) {
        if (clause != null && byVerb != Existing.FAIL) {
            throw Syntax.position(clause)
                    .error(condition, "REPLACE and IF NOT EXISTS contradict each other. Remove one.");
        }
        return clause == null ? byVerb : Existing.KEEP;
    }

    static Map<String, String> properties(SqlParser.@Nullable PropertiesContext context) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (context != null) {
            for (SqlParser.PropertyContext property : context.property()) {
                properties.put(
                        property.key != null ? Literals.string(property.key) : dotted(property.settingName()),
                        property.STRING() != null
                                ? Literals.string(property.setting)
                                : property.setting.getText().toLowerCase(Locale.ROOT));
            }
        }
        return properties;
    }

    static String dotted(SqlParser.SettingNameContext context) {
        return String.join(".", Syntax.words(context.word()));
    }
}
