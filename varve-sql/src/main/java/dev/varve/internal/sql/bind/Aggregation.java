package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Planned;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The grouping of one query. It rewrites the expressions above it to read its keys and results. */
final class Aggregation {
    private final Environment environment;
    private final Map<Expression, Column> keys = new LinkedHashMap<>();
    private final Map<AggregateCall, Column> calls = new LinkedHashMap<>();
    private final @Nullable List<List<Expression>> sets;
    private final Column setNumber = new Column("grouping_set", INT);
    private final List<Column> inputColumns;

    /** A call of {@code grouping} or {@code grouping_id}. */
    record Grouping(boolean single, List<Expression> children) implements Planned {
        @Override
        public DataType type() {
            return single ? TINYINT : BIGINT;
        }

        @Override
        public Expression with(List<Expression> others) {
            return new Grouping(single, others);
        }
    }

    /** {@code sets} is null for a plain GROUP BY. */
    Aggregation(Plan input, List<Expression> keyList, @Nullable List<List<Expression>> sets, Environment environment) {
        this.environment = environment;
        this.sets = sets;
        inputColumns = input.output();
        for (Expression key : keyList) {
            if (key.type().contains(type -> type == VARIANT)) {
                throw new VarveException("GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", TypeRules.notOrderable(key));
            }
            keys.putIfAbsent(key, new Column(key.toString(), key.type()));
        }
    }

    /** Those of the names that are keys. */
    List<Scope.Entry> keysAmong(List<Scope.Entry> entries) {
        List<Scope.Entry> found = new ArrayList<>(entries);
        found.removeIf(entry -> !keys.containsKey(entry.value()));
        return found;
    }

    /** {@code selected} is false for HAVING and ORDER BY, to which Spark says that other columns do not exist. */
    Expression lift(Expression expression, boolean selected) {
        return expression.replace(part -> {
            if (part instanceof AggregateCall call) {
                return calls.computeIfAbsent(call, _ -> new Column(call.toString(), call.type()));
            }
            if (part instanceof Grouping grouping) {
                return bits(grouping);
            }
            Expression key = part instanceof Constant && sets == null ? null : keys.get(part);
            if (key == null && part instanceof Column column && inputColumns.contains(column)) {
                throw new VarveException(
                        !selected
                                ? "UNRESOLVED_COLUMN.WITH_SUGGESTION"
                                : keys.isEmpty() ? "MISSING_GROUP_BY" : "MISSING_AGGREGATION",
                        column
                                + " is neither grouped by nor aggregated. Add it to GROUP BY, write GROUP BY ALL, or use any_value.");
            }
            return key;
        });
    }

    /** One bit for each key, set in the grouping sets that leave the key out. */
    private Expression bits(Grouping grouping) {
        List<Expression> asked = grouping.children.isEmpty() ? List.copyOf(keys.keySet()) : grouping.children;
        if (sets == null || !keys.keySet().containsAll(asked)) {
            throw new VarveException(
                    sets == null ? "UNSUPPORTED_GROUPING_EXPRESSION" : "GROUPING_COLUMN_MISMATCH",
                    "grouping and grouping_id take only the keys of a ROLLUP, CUBE or GROUPING SETS.");
        }
        if (isTotal()) {
            return Constant.of(0L, grouping.type());
        }
        List<Long> bySet = new ArrayList<>();
        for (List<Expression> set : sets) {
            long bits = 0;
            for (Expression key : asked) {
                bits = bits << 1 | (set.contains(key) ? 0 : 1);
            }
            bySet.add(bits);
        }
        return environment.call("[]", Constant.of(bySet, new ArrayType(grouping.type())), setNumber);
    }

    /** In Spark, the empty grouping set has a row for no input only if it stands alone. */
    private boolean isTotal() {
        return sets != null && sets.size() == 1 && keys.isEmpty();
    }

    /** Comes after every {@link #lift}. */
    Plan plan(Plan input) {
        List<Column> output = new ArrayList<>(keys.values());
        if (sets == null || isTotal()) {
            return new Plan.Aggregate(
                    input,
                    Lists.concat(output, calls.values()),
                    List.copyOf(keys.keySet()),
                    List.copyOf(calls.keySet()));
        }
        output.add(setNumber);
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Expression> set : sets) {
            List<Expression> row = new ArrayList<>(inputColumns);
            keys.keySet().forEach(key -> row.add(set.contains(key) ? key : Constant.of(null, key.type())));
            row.add(Constant.ofInt(rows.size()));
            rows.add(row);
        }
        Plan expanded = new Plan.Expand(input, Lists.concat(inputColumns, output), rows);
        return new Plan.Aggregate(
                expanded, Lists.concat(output, calls.values()), List.copyOf(output), List.copyOf(calls.keySet()));
    }
}
