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

    private final boolean[] isCompound;

    /** Which rows draw random values must not depend on how earlier batches were encoded. */
    private final boolean isDeterministic;

    /** The rows that have passed so far. */
    private int[] rows = Rows.NONE;

    public Condition(List<Expression> conditions, List<Column> layout) {
        this(conditions, compile(conditions, layout));
    }

    Condition(List<Expression> conditions, Evaluator[] terms) {
        this.terms = terms;
        isCheap = new boolean[terms.length];
        isCompound = new boolean[terms.length];
        boolean deterministic = true;
        for (int i = 0; i < terms.length; i++) {
            isCompound[i] = isCompound(conditions.get(i));
            deterministic &= conditions.get(i).isDeterministic();
        }
        isDeterministic = deterministic;
    }

    /** An AND or OR gives no dictionary, and finds its true rows sooner than its values. */
    static boolean isCompound(Expression expression) {
        return Call.is(expression, "and") || Call.is(expression, "or");
    }

    private static Evaluator[] compile(List<Expression> conditions, List<Column> layout) {
        Evaluator[] terms = new Evaluator[conditions.size()];
        for (int i = 0; i < terms.length; i++) {
            Expression term = conditions.get(i);
            terms[i] = (Call.is(term, "isnotnull")
                            ? new Call("present", term.children(), term.type(), Condition::present)
                            : term)
                    .compile(layout);
        }
        return terms;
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
        int count = test(0, batch);
        for (int i = 1; i < terms.length && count > 0; i++) {
            count = narrow(i, batch, count);
        }
        return Selections.copy(rows, count, batch.size());
    }

    /** Writes the rows that pass one term to the start of {@link #rows}, and returns their number. */
    private int test(int term, Batch batch) {
        if (isCompound[term]) {
            int[] passed = terms[term].whereTrue(batch);
            System.arraycopy(passed, 0, rows, 0, passed.length);
            return passed.length;
        }
        Vector flags = terms[term].evaluate(batch);
        isCheap[term] = isDeterministic && flags instanceof DictionaryVector && !flags.isConstant();
        return Selections.whereTrue(flags, rows);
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
        int passed = test(term, Selections.keep(batch, candidates));
        for (int i = 0; i < passed; i++) {
            rows[i] = candidates[rows[i]];
        }
        return passed;
    }
}
