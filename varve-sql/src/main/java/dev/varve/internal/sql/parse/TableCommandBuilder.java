package dev.varve.internal.sql.parse;

import static dev.varve.internal.sql.parse.Syntax.name;

import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.ast.Statement.Merge.When;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the statements that change, maintain and describe tables. */
final class TableCommandBuilder extends SqlBaseVisitor<Statement> {
    private final QueryBuilder queries;

    TableCommandBuilder(QueryBuilder queries) {
        this.queries = queries;
    }

    @Override
    public Statement visitUpdate(SqlParser.UpdateContext context) {
        return new Statement.Update(
                target(context.with(), context.name(), context.alias()),
                assignments(context.assignments()),
                queries.expressions.optional(context.expression()));
    }

    @Override
    public Statement visitDelete(SqlParser.DeleteContext context) {
        return new Statement.Delete(
                target(context.with(), context.name(), context.alias()),
                queries.expressions.optional(context.expression()));
    }

    @Override
    public Statement visitMerge(SqlParser.MergeContext context) {
        Statement.Target target = target(context.with(), context.name(), context.alias());
        Relation source = queries.primary(context.relationPrimary());
        Node on = queries.expressions.visit(context.expression());
        if (context.mergeClause().isEmpty()) {
            throw Syntax.position(context.getStop())
                    .error("MERGE_WITHOUT_WHEN", "MERGE needs at least one WHEN clause.");
        }
        Set<When> closed = EnumSet.noneOf(When.class);
        List<Statement.Merge.Clause> clauses = new ArrayList<>();
        for (SqlParser.MergeClauseContext written : context.mergeClause()) {
            Statement.Merge.Clause clause = clause(written);
            if (closed.contains(clause.when())) {
                String kind = clause.when() == When.NOT_MATCHED
                        ? "NOT_MATCHED_BY_TARGET"
                        : clause.when().name();
                throw Syntax.position(written)
                        .error(
                                "NON_LAST_" + kind + "_CLAUSE_OMIT_CONDITION",
                                "No row can reach this clause. Give the one of its kind before it a condition.");
            }
            if (clause.condition() == null) {
                closed.add(clause.when());
            }
            clauses.add(clause);
        }
        return new Statement.Merge(target, source, on, clauses);
    }

    private Statement.Merge.Clause clause(SqlParser.MergeClauseContext context) {
        Node condition = queries.expressions.optional(context.condition);
        if (context.INSERT() != null) {
            return new Statement.Merge.Clause(
                    When.NOT_MATCHED,
                    condition,
                    false,
                    context.name().stream().map(Syntax::name).toList(),
                    expressions(context.expressions()));
        }
        List<Statement.Assignment> set = context.assignments() == null ? List.of() : assignments(context.assignments());
        return new Statement.Merge.Clause(
                context.SOURCE() == null ? When.MATCHED : When.NOT_MATCHED_BY_SOURCE,
                condition,
                context.DELETE() != null,
                set.stream().map(Statement.Assignment::column).toList(),
                set.stream().map(Statement.Assignment::value).toList());
    }

    @Override
    public Statement visitTruncate(SqlParser.TruncateContext context) {
        return new Statement.Truncate(name(context.name()));
    }

    @Override
    public Statement visitAddColumns(SqlParser.AddColumnsContext context) {
        List<Statement.NewColumn> columns = new ArrayList<>();
        for (SqlParser.NewColumnContext column : context.newColumns().newColumn()) {
            SqlParser.CommentContext comment = column.field().comment();
            columns.add(new Statement.NewColumn(
                    Syntax.words(column.word()),
                    Syntax.fields(List.of(column.field())).getFirst(),
                    comment == null ? null : Literals.string(comment.string())));
        }
        return new Statement.AddColumns(name(context.name()), columns);
    }

    @Override
    public Statement visitSetProperties(SqlParser.SetPropertiesContext context) {
        return new Statement.SetProperties(name(context.name()), StatementBuilder.properties(context.properties()));
    }

    @Override
    public Statement visitUnsetProperties(SqlParser.UnsetPropertiesContext context) {
        return new Statement.UnsetProperties(
                name(context.name()),
                context.propertyKey().stream().map(TableCommandBuilder::key).toList());
    }

    @Override
    public Statement visitOptimize(SqlParser.OptimizeContext context) {
        return new Statement.Optimize(
                table(context.tableOrPath()),
                context.FULL() != null,
                queries.expressions.optional(context.where),
                expressions(context.expressions()));
    }

    @Override
    public Statement visitVacuum(SqlParser.VacuumContext context) {
        Duration retention = null;
        if (context.hours != null) {
            if (!Syntax.unitName(context.UNIT().getSymbol()).equals("HOUR")) {
                throw Syntax.position(context.hours).error("PARSE_SYNTAX_ERROR", "RETAIN takes a number of HOURS.");
            }
            retention = Duration.ofMillis((long) (Double.parseDouble(context.hours.getText()) * 3_600_000));
        }
        return new Statement.Vacuum(table(context.tableOrPath()), retention, context.DRY() != null);
    }

    @Override
    public Statement visitDescribeHistory(SqlParser.DescribeHistoryContext context) {
        double limit = context.INTEGER() == null
                ? Integer.MAX_VALUE
                : Double.parseDouble(context.INTEGER().getText());
        return new Statement.DescribeHistory(table(context.tableOrPath()), (int) limit);
    }

    @Override
    public Statement visitDescribeDetail(SqlParser.DescribeDetailContext context) {
        return new Statement.DescribeDetail(table(context.tableOrPath()));
    }

    @Override
    public Statement visitDescribeTable(SqlParser.DescribeTableContext context) {
        return new Statement.DescribeTable(
                name(context.name()), context.EXTENDED() != null || context.FORMATTED() != null);
    }

    @Override
    public Statement visitDescribeQuery(SqlParser.DescribeQueryContext context) {
        return new Statement.DescribeQuery(queries.query(context.query()));
    }

    @Override
    public Statement visitShowNames(SqlParser.ShowNamesContext context) {
        String pattern = context.string() == null ? "*" : Literals.string(context.string());
        return context.TABLES() == null && context.VIEWS() == null
                ? new Statement.ShowSchemas(pattern)
                : new Statement.ShowTables(
                        context.VIEWS() != null, context.name() == null ? null : name(context.name()), pattern);
    }

    @Override
    public Statement visitShowColumns(SqlParser.ShowColumnsContext context) {
        return new Statement.ShowColumns(name(context.name()));
    }

    @Override
    public Statement visitShowProperties(SqlParser.ShowPropertiesContext context) {
        return new Statement.ShowProperties(
                name(context.name()), context.propertyKey() == null ? null : key(context.propertyKey()));
    }

    private Statement.Target target(
            SqlParser.@Nullable WithContext with, SqlParser.NameContext table, SqlParser.@Nullable AliasContext alias) {
        Name name = name(table);
        Query named = queries.with(with, Query.Select.all(new Relation.Table(name, null)));
        return new Statement.Target(
                name,
                alias == null ? null : Syntax.word(alias.AS() == null ? alias.bareName() : alias.identifier()),
                named instanceof Query.With clause ? clause.queries() : List.of(),
                with != null && with.RECURSIVE() != null);
    }

    private List<Statement.Assignment> assignments(SqlParser.AssignmentsContext context) {
        List<Statement.Assignment> assignments = new ArrayList<>();
        for (SqlParser.NameContext column : context.name()) {
            assignments.add(new Statement.Assignment(
                    name(column), queries.expressions.visit(context.expression(assignments.size()))));
        }
        return assignments;
    }

    private List<Node> expressions(SqlParser.@Nullable ExpressionsContext context) {
        return context == null ? List.of() : queries.expressions.all(context.expression());
    }

    private static Name table(SqlParser.TableOrPathContext context) {
        return context.name() != null
                ? name(context.name())
                : new Name(List.of("delta", Literals.string(context.string())), Syntax.position(context));
    }

    private static String key(SqlParser.PropertyKeyContext context) {
        return context.string() != null
                ? Literals.string(context.string())
                : StatementBuilder.dotted(context.settingName());
    }
}
