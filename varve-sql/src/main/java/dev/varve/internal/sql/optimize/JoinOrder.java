package dev.varve.internal.sql.optimize;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins tables in an order that has no needless cross product, and holds the smaller side in the hash table. */
final class JoinOrder {
    private JoinOrder() {}

    static Plan rewrite(Plan plan) {
        if (!(plan instanceof Plan.Join join) || join.kind() != JoinKind.INNER) {
            Plan rewritten = plan.mapInputs(JoinOrder::rewrite);
            return rewritten instanceof Plan.Join join ? smallerRight(join) : rewritten;
        }
        List<Plan> tables = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        flatten(join, tables, conditions);
        Plan joined = tables.removeFirst();
        while (!tables.isEmpty()) {
            Plan.Join next = new Plan.Join(
                    JoinKind.INNER, joined, tables.remove(connected(joined, tables, conditions)), Constant.TRUE);
            Expression on = Logic.all(Lists.extract(conditions, part -> tables.isEmpty() || Plans.covers(next, part)));
            joined = smallerRight(new Plan.Join(JoinKind.INNER, next.left(), next.right(), on));
        }
        return joined;
    }

    private static void flatten(Plan plan, List<Plan> tables, List<Expression> conditions) {
        if (plan instanceof Plan.Join join && join.kind() == JoinKind.INNER) {
            flatten(join.left(), tables, conditions);
            flatten(join.right(), tables, conditions);
            conditions.addAll(Logic.conjuncts(join.condition()));
        } else {
            tables.add(rewrite(plan));
        }
    }

    /** The first table that an equality ties to what is joined so far, else one that an inequality does, else the first. */
    private static int connected(Plan joined, List<Plan> tables, List<Expression> conditions) {
        int bounded = -1;
        for (int i = 0; i < tables.size(); i++) {
            JoinKeys keys = JoinKeys.of(new Plan.Join(JoinKind.INNER, joined, tables.get(i), Logic.all(conditions)));
            if (!keys.left().isEmpty()) {
                return i;
            }
            bounded = bounded < 0 && keys.narrows() ? i : bounded;
        }
        return Math.max(0, bounded);
    }

    private static Plan smallerRight(Plan.Join join) {
        Plan.Join mirrored = mirror(join);
        if (mirrored == null) {
            return JoinReduction.rewrite(join);
        }
        double right = Plans.estimatedRows(join.right());
        return right > Batch.TARGET_ROWS && right > Plans.estimatedRows(join.left()) ? mirrored : join;
    }

    /** The join with its sides swapped, or null if its kind does not allow that. */
    static Plan.@Nullable Join mirror(Plan.Join join) {
        JoinKind kind = switch (join.kind()) {
            case INNER, FULL -> join.kind();
            case LEFT -> JoinKind.RIGHT;
            case RIGHT -> JoinKind.LEFT;
            default -> null;
        };
        return kind == null
                ? null
                : new Plan.Join(kind, /* left= */ join.right(), /* right= */ join.left(), join.condition());
    }
}
