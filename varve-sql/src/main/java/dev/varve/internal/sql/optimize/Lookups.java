package dev.varve.internal.sql.optimize;

import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.core.Switch;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a value is compared with one constant after another, by OR or by CASE, looks it up in a table instead. */
final class Lookups {
    private static final int FEWEST_ALTERNATIVES = 3;

    private Lookups() {}

    static Plan rewrite(Plan plan, Environment environment) {
        return plan.map(
                Lists.map(plan.inputs(), input -> rewrite(input, environment)),
                expression -> rewrite(expression, environment));
    }

    private static Expression rewrite(Expression original, Environment environment) {
        Expression expression = original.mapChildren(child -> rewrite(child, environment));
        if (Call.is(expression, "or")) {
            return alternatives(expression, environment);
        }
        return Call.is(expression, "case") ? choice(expression) : expression;
    }

    /** The value that a condition compares with a constant, or null if it is of another kind. */
    private static @Nullable Expression subject(Expression condition) {
        return (Call.is(condition, "=") || Call.is(condition, "in"))
                        && condition.isDeterministic()
                        && candidates(condition).stream().allMatch(Constant.class::isInstance)
                ? condition.children().getFirst()
                : null;
    }

    private static List<Expression> candidates(Expression condition) {
        return condition.children().subList(1, condition.children().size());
    }

    /** Only neighbours are merged, since a condition between them may guard the later one. */
    private static Expression alternatives(Expression or, Environment environment) {
        List<Expression> conditions = or.children();
        List<Expression> merged = new ArrayList<>();
        for (int from = 0, to; from < conditions.size(); from = to) {
            Expression subject = subject(conditions.get(from));
            to = from + 1;
            while (subject != null && to < conditions.size() && subject.equals(subject(conditions.get(to)))) {
                to++;
            }
            if (subject == null || to - from < FEWEST_ALTERNATIVES) {
                merged.addAll(conditions.subList(from, to));
            } else {
                List<Expression> operands = new ArrayList<>(List.of(subject));
                conditions.subList(from, to).forEach(condition -> operands.addAll(candidates(condition)));
                merged.add(environment.call("in", operands));
            }
        }
        return merged.size() == 1 ? merged.getFirst() : merged.size() < conditions.size() ? or.with(merged) : or;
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
