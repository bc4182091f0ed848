package dev.varve.internal.sql.plan;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.core.Logic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A join's condition, split into the equalities that a hash table can serve and the rest.
 *
 * @param nullsMatch for each key, whether NULL equals NULL
 * @param bounds the inequalities between the sides, which also stay in {@code rest}
 */
public record JoinKeys(
        List<Expression> left,
        List<Expression> right,
        List<Boolean> nullsMatch,
        List<Bound> bounds,
        List<Expression> rest) {
    private static final Set<String> INEQUALITIES = Set.of("<", "<=", ">", ">=");

    /** Each alternative tests all those before it. */
    private static final int MOST_ALTERNATIVES = 16;

    /** A right value that has to be below a left one, or above it. */
    public record Bound(Expression left, Expression right, boolean isAbove, boolean isStrict) {}

    public static JoinKeys of(Plan.Join join) {
        return of(join, Logic.conjuncts(join.condition()));
    }

    private static JoinKeys of(Plan.Join join, List<Expression> conditions) {
        JoinKeys keys = new JoinKeys(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expression part : conditions) {
            if (!(part instanceof Call call
                    && call.isDeterministic()
                    && (keys.add(join, call, 0) || keys.add(join, call, 1)))) {
                keys.rest.add(part);
            }
        }
        return keys;
    }

    /** Returns whether the call has become a key. */
    private boolean add(Plan.Join join, Call call, int leftSide) {
        String name = call.name();
        boolean isEquality = name.equals("=") || name.equals("<=>");
        if (!isEquality && !INEQUALITIES.contains(name)) {
            return false;
        }
        Expression first = call.argument(leftSide);
        Expression second = call.argument(1 - leftSide);
        if (!Plans.covers(join.left(), first) || !Plans.covers(join.right(), second)) {
            return false;
        }
        if (isEquality) {
            addKey(first, second, name.equals("<=>"));
        } else {
            bounds.add(new Bound(first, second, name.startsWith("<") == (leftSide == 0), name.length() == 1));
        }
        return isEquality;
    }

    private void addKey(Expression leftKey, Expression rightKey, boolean matchesNull) {
        left.add(leftKey);
        right.add(rightKey);
        nullsMatch.add(matchesNull);
    }

    /** Whether some pairs of rows can be ruled out unseen. */
    public boolean narrows() {
        return !left.isEmpty() || !bounds.isEmpty();
    }

    /**
     * The join as several that have no pair in common, one for each branch of an OR. There are none unless each branch
     * narrows the pairs.
     */
    public static List<JoinKeys> alternatives(Plan.Join join) {
        List<Expression> conditions = Logic.conjuncts(join.condition());
        for (int at = 0; at < conditions.size() && join.condition().isDeterministic(); at++) {
            List<Expression> branches = Logic.disjuncts(conditions.get(at));
            if (branches.size() > 1
                    && branches.size() <= MOST_ALTERNATIVES
                    && branches.stream()
                            .allMatch(branch -> isOfOneSide(join, branch)
                                    || of(join, Logic.conjuncts(branch)).narrows())) {
                return split(join, conditions, at, branches);
            }
        }
        return List.of();
    }

    private static boolean isOfOneSide(Plan.Join join, Expression condition) {
        return Plans.covers(join.left(), condition) || Plans.covers(join.right(), condition);
    }

    /** The conditions keep their order, since one may guard the next against failing. */
    private static List<JoinKeys> split(
            Plan.Join join, List<Expression> conditions, int at, List<Expression> branches) {
        List<JoinKeys> alternatives = new ArrayList<>();
        List<Expression> before = new ArrayList<>(conditions.subList(0, at));
        List<Expression> after = conditions.subList(at + 1, conditions.size());
        for (Expression branch : branches) {
            List<Expression> own = isOfOneSide(join, branch) ? List.of() : Logic.conjuncts(branch);
            JoinKeys keys = of(join, Lists.concat(before, Lists.concat(own, after)));
            if (Plans.covers(join.left(), branch)) {
                keys.addKey(branch, Constant.TRUE, false);
            } else if (Plans.covers(join.right(), branch)) {
                keys.addKey(Constant.TRUE, branch, false);
            }
            alternatives.add(keys);
            before.add(Logic.isNotTrue(branch));
        }
        return alternatives;
    }
}
