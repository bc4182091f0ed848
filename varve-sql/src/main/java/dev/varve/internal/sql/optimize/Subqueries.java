package dev.varve.internal.sql.optimize;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.plan.Subquery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns each subquery into a join with the rows that it is evaluated for, unless it suits {@link RowQueries}. */
public final class Subqueries {
    private final Environment environment;
    private final IdentityHashMap<Plan, Plan> repeatable = new IdentityHashMap<>();

    public Subqueries(Environment environment) {
        this.environment = environment;
    }

    Plan rewrite(Plan original) {
        Plan plan = original.mapInputs(this::rewrite);
        boolean any = false;
        for (Expression expression : plan.expressions()) {
            any |= expression.has(Subquery.class);
        }
        if (!any) {
            return plan;
        }
        if (plan instanceof Plan.Filter filter) {
            return filter(filter.input(), filter.condition());
        }
        if (plan instanceof Plan.Join join && join.kind() == JoinKind.INNER) {
            List<Expression> parts = Logic.conjuncts(join.condition());
            List<Expression> above = Lists.extract(parts, part -> part.has(Subquery.class));
            return filter(new Plan.Join(JoinKind.INNER, join.left(), join.right(), Logic.all(parts)), Logic.all(above));
        }
        List<Side> sides = Lists.map(plan.inputs(), Side::new);
        Plan lifted = plan.map(plan.inputs(), expression -> lift(expression, sides));
        return lifted.with(Lists.map(sides, side -> side.plan));
    }

    /** A subquery that a filter only tests becomes a semi or anti join, after the filter's other conditions. */
    private Plan filter(Plan input, Expression condition) {
        List<Expression> plain = Logic.conjuncts(condition);
        List<Expression> tests = Lists.extract(plain, part -> part.has(Subquery.class));
        Side side = new Side(Plan.Filter.of(input, plain));
        for (Expression test : tests) {
            boolean negated = Call.is(test, "not");
            Expression operand = negated ? test.children().get(0) : test;
            if (operand instanceof Subquery subquery && subquery.result() == null && !RowQueries.suits(subquery)) {
                side.join(
                        (Subquery) subquery.mapChildren(child -> lift(child, List.of(side))),
                        negated ? JoinKind.ANTI : JoinKind.SEMI);
            } else {
                Expression lifted = lift(test, List.of(side));
                side.plan = new Plan.Filter(side.plan, lifted);
            }
        }
        return side.plan;
    }

    private Expression lift(Expression expression, List<Side> sides) {
        Expression inner = expression.mapChildren(child -> lift(child, sides));
        if (!(inner instanceof Subquery subquery)) {
            return inner;
        }
        for (Side side : sides) {
            if (sides.size() == 1 || Plans.covers(side.plan, subquery)) {
                return side.lifted.computeIfAbsent(subquery, _ -> side.valueOf(subquery));
            }
        }
        throw new VarveException(
                "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION",
                "A subquery in the condition of an outer join can use only one side's columns. Move it to WHERE.");
    }

    /** A join whose right side may read the left's columns. */
    public Plan lateral(JoinKind kind, Plan left, Plan right, Expression condition) {
        if (condition.equals(Constant.TRUE) && RowQueries.isOneRow(right)) {
            return extended(left, right);
        }
        List<Expression> terms = Logic.conjuncts(condition);
        Subquery own = Subquery.of(kind.keepsLeft() ? Plan.Filter.of(right, terms) : right, null);
        if (RowQueries.suits(own)) {
            return Plan.Filter.of(
                    RowQueries.lateral(left, own, kind.keepsLeft(), environment), kind.keepsLeft() ? List.of() : terms);
        }
        Subquery subquery = Subquery.of(right, null);
        Plan.Join join = correlate(kind, left, left, subquery, rewrite(subquery.plan()));
        return new Plan.Join(
                kind,
                join.left(),
                join.right(),
                Logic.all(Logic.conjuncts(Logic.all(List.of(join.condition(), condition)))));
    }

    /** A lateral query without FROM only adds columns. */
    private static Plan extended(Plan left, Plan oneRow) {
        if (!(oneRow instanceof Plan.Project project)) {
            return left;
        }
        Plan input = extended(left, project.input());
        List<Column> added = new ArrayList<>(project.output());
        added.removeAll(input.output());
        return Plan.Project.adding(
                input,
                added,
                Lists.map(
                        added,
                        column -> project.definitions().get(project.output().indexOf(column))));
    }

    /** {@code values}, which is {@code outer} or a part of it, has every combination of arguments that it has. */
    private Plan.Join correlate(JoinKind kind, Plan outer, Plan values, Subquery subquery, Plan inner) {
        List<Column> parameters = subquery.parameters();
        List<Expression> conditions = new ArrayList<>();
        Plan pulled = parameters.isEmpty() ? inner : pullUp(inner, parameters, conditions);
        if (pulled == null) {
            conditions.clear();
            Plan fixed = repeatable.computeIfAbsent(values, Sharing::repeatable);
            pulled = new Decorrelation(fixed, subquery.children(), environment).push(inner, parameters);
            return new Plan.Join(
                    kind,
                    replacing(outer, values, fixed),
                    pulled,
                    Comparisons.allSame(subquery.children(), parameters));
        }
        Map<Expression, Expression> arguments = Lists.zip(parameters, subquery.children());
        Plan right = conditions.isEmpty() && !kind.givesRight() ? new Plan.Limit(pulled, 0, 1) : pulled;
        return new Plan.Join(kind, outer, right, Logic.all(conditions).replace(arguments::get));
    }

    /** Subqueries are joined on the right, so the rows that they are for are found down the left. */
    @SuppressWarnings("ReferenceEquality") // An equal plan elsewhere is another part.
    private static Plan replacing(Plan plan, Plan part, Plan replacement) {
        if (plan == part) {
            return replacement;
        }
        List<Plan> inputs = new ArrayList<>(plan.inputs());
        if (plan == replacement || inputs.isEmpty()) {
            return plan;
        }
        inputs.set(0, replacing(inputs.get(0), part, replacement));
        return plan.with(inputs);
    }

    /** The plan without the conditions that read parameters, if only conditions near its top do so; else null. */
    private static @Nullable Plan pullUp(Plan plan, List<Column> parameters, List<Expression> conditions) {
        if (Collections.disjoint(Plans.freeColumns(plan), parameters)) {
            return plan;
        }
        Predicate<Expression> correlated = part -> !Collections.disjoint(part.columns(), parameters);
        return switch (plan) {
            case Plan.Filter filter -> {
                Plan input = pullUp(filter.input(), parameters, conditions);
                List<Expression> parts = Logic.conjuncts(filter.condition());
                conditions.addAll(Lists.extract(parts, correlated));
                yield input == null ? null : Plan.Filter.of(input, parts);
            }
            case Plan.Project project
            when project.definitions().stream().noneMatch(correlated) -> {
                Plan input = pullUp(project.input(), parameters, conditions);
                if (input == null) {
                    yield null;
                }
                List<Column> hidden = new ArrayList<>(input.output());
                hidden.removeAll(project.output());
                yield new Plan.Project(
                        input, Lists.concat(project.output(), hidden), Lists.concat(project.definitions(), hidden));
            }
            default -> null;
        };
    }

    /** An operator's input, as subqueries are joined to it. */
    private final class Side {
        private final Plan original;
        private final Map<Subquery, Column> lifted = new HashMap<>();
        private final Map<Expression, Column> drawn = new HashMap<>();
        private Plan plan;

        Side(Plan plan) {
            original = plan;
            this.plan = plan;
        }

        /** A random argument would otherwise be drawn anew for each row of the subquery. */
        private Expression drawnOnce(Expression argument) {
            return argument.isDeterministic() ? argument : drawn.computeIfAbsent(argument, this::add);
        }

        private Column add(Expression value) {
            Column column = Column.holding(value);
            plan = Plan.Project.adding(plan, List.of(column), List.of(value));
            return column;
        }

        Column valueOf(Subquery subquery) {
            return RowQueries.suits(subquery)
                    ? add(RowQueries.value((Subquery) subquery.mapChildren(this::drawnOnce), environment))
                    : join(subquery, subquery.result() == null ? JoinKind.MARK : JoinKind.SINGLE);
        }

        /** Returns the column that holds the subquery's value. */
        Column join(Subquery written, JoinKind kind) {
            Subquery subquery = (Subquery) written.mapChildren(this::drawnOnce);
            Plan values = Plans.covers(original, subquery) ? original : plan;
            Plan.Join join = correlate(kind, plan, values, subquery, rewrite(subquery.plan()));
            plan = join;
            return subquery.result() == null ? join.mark() : subquery.result();
        }
    }
}
