package dev.varve.internal.sql.expression;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.List;

/** Finds the rows for which all of some conditions are true, on one thread. Each sees only what the ones before it left. */
public final class Condition {
    private final Evaluator[] terms;

    /** Whether a term last gave a dictionary, which costs nothing per row and so need not wait for fewer rows. */
    private final boolean[] isCheap;

    public Condition(List<Expression> conditions, List<Column> layout) {
        terms = new Evaluator[conditions.size()];
        isCheap = new boolean[terms.length];
        for (int i = 0; i < terms.length; i++) {
            terms[i] = conditions.get(i).compile(layout);
        }
    }

    /** The rows that pass, in order. */
    public int[] select(Batch batch) {
        int[] rows = terms.length == 0 ? Rows.range(0, batch.size()) : Selections.whereTrue(terms[0].evaluate(batch));
        for (int i = 1; i < terms.length && rows.length > 0; i++) {
            rows = narrow(i, batch, rows);
        }
        return rows;
    }

    private int[] narrow(int term, Batch batch, int[] rows) {
        if (isCheap[term]) {
            try {
                Vector flags = terms[term].evaluate(batch);
                isCheap[term] = flags instanceof DictionaryVector;
                return Selections.whereTrue(flags, rows, rows.length);
            } catch (VarveException perhapsOfARowAlreadyRemoved) {
                isCheap[term] = false;
            }
        }
        Vector flags = terms[term].evaluate(Selections.keep(batch, rows));
        isCheap[term] = flags instanceof DictionaryVector && !flags.isConstant();
        return Rows.take(rows, Selections.whereTrue(flags));
    }
}
