package dev.varve.internal.sql.change;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Planned;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a one-row {@code INSERT ... VALUES (?, f(?), CAST(? AS T))} for many sets of parameters at once, with the
 * parameters as columns. Each has the type of its value, so the statement is planned once for each list of types.
 */
final class ParameterRows {
    private ParameterRows() {}

    /** A row of the table for each entry, in order, or null if they must be planned one by one. */
    @SuppressWarnings("ReferenceEquality") // Entries of a prepared statement share it.
    static @Nullable Batch evaluate(List<StatementBatch.Entry> entries, StructType table, Run run) {
        Statement.Insert insert = (Statement.Insert) entries.getFirst().statement();
        if (!isPlain(insert, entries.getFirst().parameters().size())) {
            return null;
        }
        Map<List<DataType>, List<Integer>> groups = new LinkedHashMap<>();
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).statement() != insert) {
                return null;
            }
            groups.computeIfAbsent(Lists.map(entries.get(i).parameters(), Constant::type), types -> new ArrayList<>())
                    .add(i);
        }
        StructBuilder grouped = new StructBuilder(table.children(), entries.size());
        int[] places = new int[entries.size()];
        for (List<Integer> group : groups.values()) {
            Bound query = bind(insert, Lists.map(group, i -> entries.get(i).parameters()), run);
            if (query == null) {
                return null;
            }
            for (int i = 0; i < group.size(); i++) {
                places[group.get(i)] = grouped.size() + i;
            }
            Morsels rows = run.open(query);
            for (Morsel morsel; (morsel = rows.next()) != null; ) {
                for (Batch batch; (batch = morsel.next()) != null; ) {
                    grouped.appendRows(batch);
                }
            }
        }
        StructVector unordered = grouped.build();
        StructBuilder ordered = new StructBuilder(table.children(), entries.size());
        for (int place : places) {
            ordered.append(unordered, place);
        }
        return ordered.buildRows();
    }

    /** Whether every parameter stands where a column means just what a literal does. */
    private static boolean isPlain(Statement.Insert insert, int parameterCount) {
        if (!(insert.query() instanceof Query.Select select
                && select.from() instanceof Relation.Values values
                && values.rows().size() == 1)) {
            return false;
        }
        return parameterCount > 0
                && parameterCount
                        == values.rows().getFirst().stream()
                                .filter(ParameterRows::isPlain)
                                .count();
    }

    private static boolean isPlain(Node node) {
        return node instanceof Node.Parameter
                || (node instanceof Node.Cast cast && isPlain(cast.operand()))
                || (node instanceof Node.Call call
                        && call.arguments().size() == 1
                        && isPlain(call.arguments().get(0)));
    }

    private static @Nullable Bound bind(Statement.Insert insert, List<List<Constant>> sets, Run run) {
        List<Field> fields = Lists.map(sets.getFirst(), value -> new Field("?", value.type()));
        StructBuilder columns = new StructBuilder(Lists.map(fields, Field::type), sets.size());
        for (List<Constant> set : sets) {
            for (int i = 0; i < set.size(); i++) {
                columns.field(i).append(set.get(i).vector(), 0);
            }
            columns.endStruct();
        }
        List<Batch> rows = List.of(columns.buildRows());
        Plan.Scan parameters = Plan.Scan.of(Source.of("parameters", new StructType(fields), () -> rows));
        Bound query;
        try {
            query = Insert.rows(insert, run.withParameters(parameters.output()));
        } catch (VarveException needsConstant) {
            // Any other cause comes up again when the first entry is planned by itself.
            return null;
        }
        Plan plan = run.namespace().reads(insert.table()) ? null : over(query.plan(), parameters);
        return plan == null ? null : new Bound(plan, query.columns());
    }

    /** The plan with another input in the place of its one row, or null if it does more than compute values. */
    private static @Nullable Plan over(Plan plan, Plan input) {
        return switch (plan) {
            case Plan.OneRow _ -> input;
            case Plan.Project project -> project(project.input(), project.output(), project.definitions(), input);
            case Plan.Expand expand
            when expand.rows().size() == 1 ->
                project(expand.input(), expand.output(), expand.rows().getFirst(), input);
            default -> null;
        };
    }

    private static @Nullable Plan project(Plan below, List<Column> output, List<Expression> values, Plan input) {
        Plan rows = values.stream().anyMatch(value -> value.has(Planned.class)) ? null : over(below, input);
        return rows == null ? null : new Plan.Project(rows, output, values);
    }
}
