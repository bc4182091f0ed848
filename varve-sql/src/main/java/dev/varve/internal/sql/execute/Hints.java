package dev.varve.internal.sql.execute;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Lambda;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.DeferredCast;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Conditions that an operator's rows must meet to be of any use above it. A join learns them from its right side, which
 * it reads first, so that the scan on its left can skip. They are never evaluated, and do not pass an operator whose seeded
 * random values they would shift.
 */
record Hints(List<Expression> conditions) {
    static final Hints NONE = new Hints(List.of());

    private static final int MOST_LISTED_VALUES = 64;

    /** Keys from a right side of more than this share of the left's rows seldom rule out a page. */
    private static final double LARGEST_SHARE = 1.0 / 16;

    /** A scan has its own filter's conditions already. */
    Hints below(Plan.Filter filter) {
        if (!filter.condition().isDeterministic()) {
            return NONE;
        }
        return filter.input() instanceof Plan.Scan
                ? this
                : new Hints(Lists.concat(conditions, Logic.conjuncts(filter.condition())));
    }

    /** Statistics say nothing of computed values, so it drops the conditions on those. */
    Hints below(Plan.Project project) {
        if (conditions.isEmpty() || !project.definitions().stream().allMatch(Expression::isDeterministic)) {
            return NONE;
        }
        Map<Expression, Expression> definitions = Lists.zip(project.output(), project.definitions());
        definitions.values().removeIf(value -> !Plans.isAccess(value) && !DeferredCast.isAttempt(value));
        List<Expression> below = new ArrayList<>();
        for (Expression condition : conditions) {
            if (definitions.keySet().containsAll(condition.columns())) {
                below.add(substitute(condition, definitions));
            }
        }
        return new Hints(below);
    }

    /** Those for a join's left side, given all the rows of its right. */
    Hints leftOf(Plan.Join join, JoinKeys keys, Batch right) {
        List<Expression> below = new ArrayList<>(join.kind().keepsRight() ? List.of() : conditions);
        if (!below.isEmpty()
                && right.size() == 1
                && join.kind().givesRight()
                && join.condition().equals(Constant.TRUE)) {
            List<Column> columns = join.right().output();
            List<Constant> only = IntStream.range(0, columns.size())
                    .mapToObj(i ->
                            Constant.ofRow(right.column(i), 0, columns.get(i).type()))
                    .toList();
            below.replaceAll(
                    condition -> substitute(condition, Lists.zip(columns, only)).mapChildren(Hints::folded));
        }
        below.removeIf(condition -> !Plans.covers(join.left(), condition));
        double leftRows = Plans.estimatedRows(join.left());
        if (!join.kind().keepsLeft() && leftRows > Batch.TARGET_ROWS && right.size() <= LARGEST_SHARE * leftRows) {
            for (int i = 0; i < keys.left().size(); i++) {
                addKey(
                        keys.left().get(i),
                        values(keys.right().get(i), join, right),
                        keys.nullsMatch().get(i),
                        below);
            }
            for (JoinKeys.Bound bound : keys.bounds()) {
                addExtreme(bound.left(), values(bound.right(), join, right), bound.isAbove(), below);
            }
        }
        return new Hints(below);
    }

    /** The scan itself if there is nothing to add. */
    Plan.Scan addTo(Plan.Scan scan) {
        return conditions.isEmpty()
                ? scan
                : new Plan.Scan(
                        scan.source(), scan.output(), scan.positions(), Lists.concat(scan.filters(), conditions));
    }

    private static Expression substitute(Expression expression, Map<Expression, ? extends Expression> values) {
        if (expression instanceof Column) {
            Expression value = values.get(expression);
            return value == null ? expression : value;
        }
        return DeferredCast.rejoin(expression.mapChildren(child -> substitute(child, values)));
    }

    /** Only arithmetic is done ahead of the rows: making a string or an array can take any amount of memory. */
    private static Expression folded(Expression operand) {
        boolean isArithmetic = !operand.any(part -> part instanceof Lambda
                || part.type().isNested()
                || (part instanceof Call && part.type().storage() == Storage.BYTES));
        try {
            return isArithmetic && Constant.isClosed(operand) && operand.isDeterministic()
                    ? Constant.evaluate(operand)
                    : operand;
        } catch (VarveException perhapsOfARowThatNeverGetsThere) {
            return operand;
        }
    }

    private static @Nullable Vector values(Expression value, Plan.Join join, Batch right) {
        try {
            return value.type().isNested()
                    ? null
                    : value.compile(join.right().output()).evaluate(right).flat();
        } catch (VarveException perhapsOfARowThatNeverGetsThere) {
            return null;
        }
    }

    private static void addKey(
            Expression key, @Nullable Vector values, boolean nullsMatch, List<Expression> conditions) {
        if (values == null) {
            return;
        }
        int[] present = Rows.where(Nulls.copy(values.nulls(), values.size()), values.size(), false);
        if (nullsMatch && present.length < values.size()) {
            return;
        }
        if (present.length > MOST_LISTED_VALUES) {
            addExtreme(key, values, false, conditions);
            addExtreme(key, values, true, conditions);
        } else {
            List<Expression> operands = new ArrayList<>(List.of(key));
            for (int row : present) {
                operands.add(Constant.ofRow(values, row, key.type()));
            }
            conditions.add(test("in", operands));
        }
    }

    /** That the key is no more than the greatest of the values, or no less than the least. */
    private static void addExtreme(
            Expression key, @Nullable Vector values, boolean greatest, List<Expression> conditions) {
        if (values == null || values.size() == 0) {
            return;
        }
        SortColumn order = new SortColumn(Keys.of(values, key.type()), greatest, false);
        int extreme = 0;
        for (int row = 1; row < values.size(); row++) {
            extreme = order.compare(row, order, extreme) < 0 ? row : extreme;
        }
        conditions.add(test(greatest ? "<=" : ">=", List.of(key, Constant.ofRow(values, extreme, key.type()))));
    }

    private static Expression test(String name, List<Expression> operands) {
        return new Call(name, operands, BOOLEAN, _ -> {
            throw new IllegalStateException("A hint was evaluated");
        });
    }
}
