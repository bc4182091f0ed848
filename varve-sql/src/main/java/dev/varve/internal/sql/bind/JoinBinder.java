package dev.varve.internal.sql.bind;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.bind.RelationBinder.Table;
import dev.varve.internal.sql.bind.Scope.Entry;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.optimize.Subqueries;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Resolves the right side and the condition of one join. */
final class JoinBinder {
    private final Context context;
    private final Scope outer;
    private final Table left;

    JoinBinder(Context context, Scope outer, Table left) {
        this.context = context;
        this.outer = outer;
        this.left = left;
    }

    Table bind(Relation.Join join) {
        JoinKind kind = JoinKind.valueOf(join.kind().name());
        Relation bare = join.right() instanceof Relation.Aliased aliased ? aliased.relation() : join.right();
        boolean lateral = (bare instanceof Relation.Subquery subquery && subquery.lateral())
                || (bare instanceof Relation.TableFunction function && function.lateral());
        if (lateral && ((kind != JoinKind.INNER && kind != JoinKind.LEFT) || join.using() != null)) {
            throw new VarveException(
                    "INVALID_LATERAL_JOIN_TYPE", "LATERAL needs an inner, cross or left join, without USING.");
        }
        boolean plainCondition = join.on() == null
                || (join.on() instanceof Node.Literal literal && Boolean.TRUE.equals(literal.value()));
        if (lateral
                && bare instanceof Relation.TableFunction function
                && !context.namespace().hasTableFunction(function.call().name())
                && (kind == JoinKind.INNER || plainCondition)) {
            Table generated = new RelationBinder(context, outer)
                    .generate(left, function.call(), kind == JoinKind.LEFT, List.of());
            Table right = join.right() instanceof Relation.Aliased aliased
                    ? RelationBinder.aliased(generated, aliased)
                    : generated;
            return new Table(
                    Plan.Filter.of(right.plan(), Logic.conjuncts(condition(join, right))),
                    Lists.concat(left.entries(), right.entries()));
        }
        Table right = new RelationBinder(context, lateral ? outer.under(left.entries()) : outer).bind(join.right());
        if (join.using() != null) {
            return using(kind, right, join.using());
        }
        Expression condition = condition(join, right);
        return new Table(
                lateral
                        ? new Subqueries(context.environment()).lateral(kind, left.plan(), right.plan(), condition)
                        : new Plan.Join(kind, left.plan(), right.plan(), condition),
                kind.givesRight() ? Lists.concat(left.entries(), right.entries()) : left.entries());
    }

    private Expression condition(Relation.Join join, Table right) {
        Node on = join.on();
        return on == null
                ? Constant.TRUE
                : new ExpressionBinder(context, outer.under(Lists.concat(left.entries(), right.entries())))
                        .condition(on, "ON");
    }

    /** The shared columns come first and once; each side's own copy is still there after its table's name. */
    private Table using(JoinKind kind, Table right, List<String> written) {
        Scope leftScope = new Scope(left.entries(), null);
        Scope rightScope = new Scope(right.entries(), null);
        List<String> names = new ArrayList<>(written);
        if (written.isEmpty()) {
            names = Lists.map(leftScope.star(List.of()), Entry::name);
            names.removeIf(name -> rightScope.find(List.of(name)) == null);
        }
        List<Expression> tests = new ArrayList<>();
        List<Entry> entries = new ArrayList<>();
        List<Expression> copies = new ArrayList<>();
        for (String name : names) {
            Expression first = side(leftScope, name, "left");
            Expression second = side(rightScope, name, "right");
            tests.add(context.environment().call("=", first, second));
            Expression either = kind == JoinKind.FULL
                    ? context.environment().call("coalesce", first, second)
                    : kind == JoinKind.RIGHT ? second : first;
            entries.add(new Entry(List.of(), name, either));
            copies.addAll(List.of(first, second));
        }
        List<Entry> own =
                new ArrayList<>(kind.givesRight() ? Lists.concat(left.entries(), right.entries()) : left.entries());
        for (Expression copy : copies) {
            for (Entry entry : Lists.extract(own, entry -> entry.value().equals(copy))) {
                entries.add(new Entry(entry.qualifier(), entry.name(), entry.value(), Scope.Visibility.QUALIFIED));
            }
        }
        entries.addAll(own);
        return new Table(new Plan.Join(kind, left.plan(), right.plan(), Logic.all(tests)), entries);
    }

    private static Expression side(Scope scope, String name, String side) {
        Scope.Match match = scope.find(List.of(name));
        if (match == null) {
            throw new VarveException(
                    "UNRESOLVED_USING_COLUMN_FOR_JOIN",
                    "The " + side + " side of the join has no column `" + name + "`.");
        }
        return match.value();
    }
}
