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

    /** The rows that have passed so far. */
    private int[] rows = Rows.NONE;

    public Condition(List<Expression> conditions, List<Column> layout) {
        terms = new Evaluator[conditions.size()];
        isCheap = new boolean[terms.length];
        for (int i = 0; i < terms.length; i++) {
            Expression term = conditions.get(i);
            terms[i] = (Call.is(term, "isnotnull")
                            ? new Call("present", term.children(), term.type(), Condition::present)
                            : term)
                    .compile(layout);
        }
    }

    /** Here NULL is as good as false, so the argument's own flags are the answer. */
    private static Vector present(Arguments arguments) {
        return Constant.TRUE
                .repeat(arguments.size())
                .asLongs()
                .withNulls(arguments.get(0).nulls());
    }

    /** The rows that pass, in order. */
    public int[] select(Batch batch) {
        if (terms.length == 0) {
            return Rows.range(0, batch.size());
        }
        rows = rows.length < batch.size() ? new int[batch.size()] : rows;
        int count = Selections.whereTrue(terms[0].evaluate(batch), rows);
        for (int i = 1; i < terms.length && count > 0; i++) {
            count = narrow(i, batch, count);
        }
        return Selections.copy(rows, count, batch.size());
    }

    private int narrow(int term, Batch batch, int count) {
        if (isCheap[term]) {
            try {
                Vector flags = terms[term].evaluate(batch);
                isCheap[term] = flags instanceof DictionaryVector;
                return Selections.whereTrue(flags, rows, count, rows);
            } catch (VarveException perhapsOfARowAlreadyRemoved) {
                isCheap[term] = false;
            }
        }
        int[] candidates = Selections.copy(rows, count, batch.size());
        Vector flags = terms[term].evaluate(Selections.keep(batch, candidates));
        isCheap[term] = flags instanceof DictionaryVector && !flags.isConstant();
        int passed = Selections.whereTrue(flags, rows);
        for (int i = 0; i < passed; i++) {
            rows[i] = candidates[rows[i]];
        }
        return passed;
    }
}
