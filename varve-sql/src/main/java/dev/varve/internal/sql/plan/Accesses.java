package dev.varve.internal.sql.plan;

import dev.varve.internal.sql.expression.Expression;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns, fields and variant paths that a plan reads, each traced back through projections to where it starts. */
public final class Accesses {
    private Accesses() {}

    public static Set<Expression> of(Plan plan) {
        Set<Expression> accesses = new LinkedHashSet<>();
        collect(plan, new HashMap<>(), accesses);
        return accesses;
    }

    private static void collect(Plan plan, Map<Expression, Expression> definitions, Set<Expression> accesses) {
        for (Plan input : plan.inputs()) {
            collect(input, definitions, accesses);
        }
        List<Expression> traced = Lists.map(plan.expressions(), expression -> expression.inline(definitions));
        for (int i = 0; i < traced.size(); i++) {
            Plans.addAccesses(traced.get(i), accesses);
            if (plan instanceof Plan.Project && Plans.isAccess(traced.get(i))) {
                definitions.put(plan.output().get(i), traced.get(i));
            }
        }
    }
}
