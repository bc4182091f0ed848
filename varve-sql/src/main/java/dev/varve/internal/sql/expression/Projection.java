package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import java.util.List;

/** Evaluates several expressions into a batch whose columns stay lazy until something reads them. */
public final class Projection {
    private final Evaluator[] evaluators;

    /** A random value is drawn at once, so that every reader of the column sees the same one. */
    private final boolean[] eager;

    public Projection(List<? extends Expression> expressions, List<Column> layout) {
        evaluators = new Evaluator[expressions.size()];
        eager = new boolean[evaluators.length];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = expressions.get(i).compile(layout);
            eager[i] = !expressions.get(i).isDeterministic();
        }
    }

    public Batch apply(Batch input) {
        Vector[] columns = new Vector[evaluators.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = eager[i] ? evaluators[i].evaluate(input) : evaluators[i].defer(input);
        }
        return new Batch(input.size(), columns);
    }
}
