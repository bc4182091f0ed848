package dev.varve.internal.sql.plan;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.core.Logic;
import java.util.ArrayList;
import java.util.List;

/**
 * A join's condition, split into the equalities that a hash table can serve and the rest.
 *
 * @param nullsMatch for each key, whether NULL equals NULL
 */
public record JoinKeys(List<Expression> left, List<Expression> right, List<Boolean> nullsMatch, List<Expression> rest) {
    public static JoinKeys of(Plan.Join join) {
        JoinKeys keys = new JoinKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expression part : Logic.conjuncts(join.condition())) {
            boolean equality = (Call.is(part, "=") || Call.is(part, "<=>")) && part.isDeterministic();
            if (!equality || !(keys.add(join, part, 0) || keys.add(join, part, 1))) {
                keys.rest.add(part);
            }
        }
        return keys;
    }

    private boolean add(Plan.Join join, Expression equality, int leftSide) {
        Expression first = equality.children().get(leftSide);
        Expression second = equality.children().get(1 - leftSide);
        if (!Plans.covers(join.left(), first) || !Plans.covers(join.right(), second)) {
            return false;
        }
        left.add(first);
        right.add(second);
        nullsMatch.add(Call.is(equality, "<=>"));
        return true;
    }
}
