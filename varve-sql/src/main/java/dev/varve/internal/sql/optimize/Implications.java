package dev.varve.internal.sql.optimize;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What follows from conditions, which lets more of them move below a join. */
final class Implications {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=", "in", "like", "isnotnull");

    private Implications() {}

    /** The conditions, with what all branches of an OR have in common put before it. */
    static List<Expression> withCommonParts(List<Expression> conditions) {
        List<Expression> all = new ArrayList<>();
        for (Expression condition : conditions) {
            if (Call.is(condition, "or") && condition.isDeterministic()) {
                List<Expression> common = Logic.conjuncts(condition.children().get(0));
                condition.children().forEach(branch -> common.retainAll(Logic.conjuncts(branch)));
                common.removeAll(all); // A join further up may have put them there already.
                all.addAll(common);
            }
            all.add(condition);
        }
        return all;
    }

    /** Adds, for {@code a = b}, each comparison of {@code a} with constants as one of {@code b}, and the reverse. */
    static void addTransitive(List<Expression> conditions) {
        List<Expression> given = List.copyOf(conditions);
        for (Expression equality : given) {
            if (Call.is(equality, "=") && equality.children().stream().allMatch(Plans::isAccess)) {
                for (Expression comparison : given) {
                    int side = comparesWithConstants(comparison)
                            ? equality.children().indexOf(comparison.children().get(0))
                            : -1;
                    if (side >= 0) {
                        addForOther(conditions, comparison, equality.children().get(1 - side));
                    }
                }
            }
        }
    }

    private static boolean comparesWithConstants(Expression condition) {
        return isComparison(condition) && condition.children().stream().skip(1).allMatch(Constant.class::isInstance);
    }

    private static void addForOther(List<Expression> conditions, Expression comparison, Expression other) {
        List<Expression> operands = new ArrayList<>(comparison.children());
        boolean sameType = operands.set(0, other).type().equals(other.type());
        if (sameType && !conditions.contains(comparison.with(operands))) {
            conditions.add(comparison.with(operands));
        }
    }

    /** Whether one of the conditions cannot be true of a row in which all of a join's side is NULL. */
    static boolean rejectNullsOf(Plan side, List<Expression> conditions) {
        for (Expression condition : conditions) {
            Expression operand = isComparison(condition) ? condition.children().get(0) : condition;
            Expression access = operand instanceof Cast cast ? cast.operand() : operand;
            if (Plans.isAccess(access) && Plans.covers(side, access)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isComparison(Expression condition) {
        return condition instanceof Call call && COMPARISONS.contains(call.name());
    }

    /** Whether a condition could be an error for some row. Only tests and widening casts are known not to. */
    static boolean canFail(Expression condition) {
        return condition.any(part -> (part instanceof Extract extract && extract.canFail())
                || (part instanceof Cast cast && cast.options().failOnError() && !widens(cast))
                || (part instanceof Call call
                        && !isComparison(call)
                        && !List.of("and", "or", "not", "isnull", "<=>").contains(call.name())));
    }

    /** An expression without a cast that only widens it. */
    static Expression unwidened(Expression expression) {
        return expression instanceof Cast cast && widens(cast) ? cast.operand() : expression;
    }

    private static boolean widens(Cast cast) {
        DataType from = cast.operand().type();
        return (from.isNumeric() && cast.type() == DOUBLE) || (from.isIntegral() && cast.type() == BIGINT);
    }
}
