package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.function.core.Switch;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a value is compared with one constant after another, by OR, AND or CASE, looks it up in a table instead. */
final class Lookups {
    private static final int FEWEST_ALTERNATIVES = 3;

    private Lookups() {}

    static Plan rewrite(Plan plan, Environment environment) {
        Plan rewritten = plan.map(
                Lists.map(plan.inputs(), input -> rewrite(input, environment)),
                expression -> rewrite(expression, environment));
        if (!(rewritten instanceof Plan.Filter filter)) {
            return rewritten;
        }
        List<Expression> terms = new ArrayList<>();
        for (Expression term : Logic.conjuncts(filter.condition())) {
            terms.addAll(sieve(Logic.disjuncts(term), environment));
            terms.add(term);
        }
        return new Plan.Filter(filter.input(), Logic.all(terms));
    }

    private static Expression rewrite(Expression original, Environment environment) {
        Expression expression = original.mapChildren(child -> rewrite(child, environment));
        if (Call.is(expression, "or")) {
            return merge(expression, Lookups::subject, operands -> environment.call("in", operands));
        }
        if (Call.is(expression, "and")) {
            return merge(
                    expression,
                    condition -> Call.is(condition, "<>") ? comparedWithConstants(condition) : null,
                    operands -> environment.call("not", environment.call("in", operands)));
        }
        return Call.is(expression, "case") ? choice(expression) : expression;
    }

    /** For branches such as {@code a = 1 AND b = 2} that all start with one value, the IN that leaves few rows to them. */
    private static List<Expression> sieve(List<Expression> branches, Environment environment) {
        List<Expression> firsts = Lists.map(
                branches,
                branch -> Call.is(branch, "and")
                        ? Logic.conjuncts(branch).stream().findFirst().orElse(branch)
                        : branch);
        Expression subject = firsts.size() < FEWEST_ALTERNATIVES ? null : subject(firsts.getFirst());
        return subject != null && firsts.stream().allMatch(first -> subject.equals(subject(first)))
                ? List.of(environment.call("in", operands(subject, firsts)))
                : List.of();
    }

    /** The value that a condition finds equal to some constant, or null if it is of another kind. */
    private static @Nullable Expression subject(Expression condition) {
        return Call.is(condition, "=") || Call.is(condition, "in") ? comparedWithConstants(condition) : null;
    }

    private static @Nullable Expression comparedWithConstants(Expression comparison) {
        return comparison.isDeterministic() && candidates(comparison).stream().allMatch(Constant.class::isInstance)
                ? comparison.children().getFirst()
                : null;
    }

    private static List<Expression> operands(Expression subject, List<Expression> comparisons) {
        List<Expression> operands = new ArrayList<>(List.of(subject));
        comparisons.forEach(comparison -> operands.addAll(candidates(comparison)));
        return operands;
    }

    private static List<Expression> candidates(Expression condition) {
        return condition.children().subList(1, condition.children().size());
    }

    /** Only neighbours are merged, since a condition between them may guard the later one. */
    private static Expression merge(
            Expression chain,
            Function<Expression, @Nullable Expression> subjects,
            Function<List<Expression>, Expression> lookup) {
        List<Expression> conditions = chain.children();
        List<Expression> merged = new ArrayList<>();
        for (int from = 0, to; from < conditions.size(); from = to) {
            Expression subject = subjects.apply(conditions.get(from));
            to = from + 1;
            while (subject != null && to < conditions.size() && subject.equals(subjects.apply(conditions.get(to)))) {
                to++;
            }
            if (subject == null || to - from < FEWEST_ALTERNATIVES) {
                merged.addAll(conditions.subList(from, to));
            } else {
                merged.add(lookup.apply(operands(subject, conditions.subList(from, to))));
            }
        }
        return merged.size() == 1 ? merged.getFirst() : merged.size() < conditions.size() ? chain.with(merged) : chain;
    }

    /** The children of CASE are each condition and its result, and then the result for other rows. */
    private static Expression choice(Expression choice) {
        List<Expression> parts = choice.children();
        Expression subject = subject(parts.getFirst());
        List<List<Expression>> candidates = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            if (subject == null || !subject.equals(subject(parts.get(i)))) {
                return choice;
            }
            candidates.add(candidates(parts.get(i)));
            results.add(parts.get(i + 1));
        }
        results.add(parts.getLast());
        // With constant results, it runs only once for each entry of a dictionary.
        int fewest = results.stream().allMatch(Constant.class::isInstance) ? 2 : FEWEST_ALTERNATIVES;
        return subject == null || candidates.size() < fewest ? choice : Switch.of(subject, candidates, results);
    }
}
