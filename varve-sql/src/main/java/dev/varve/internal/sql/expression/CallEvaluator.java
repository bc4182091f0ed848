package dev.varve.internal.sql.expression;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a call. When its varying arguments are dictionaries, the function runs once on the entries and the
 * result keeps the ids, so a chain of functions over a dictionary does no work per row.
 */
final class CallEvaluator implements Evaluator {
    private final Call call;
    private final Evaluator[] arguments;

    /** The arguments that are not constant, if the function can run on their entries; else none. */
    private final int[] varying;

    /** The operand whose NULL excuses a failure of the other, or -1. */
    private final int first;

    private @Nullable Condition conjunction;
    private @Nullable Combinations combinations;
    private @Nullable Vector dictionary;
    private @Nullable Vector results;
    private long rowsOfDictionary;

    CallEvaluator(Call call, List<Column> layout) {
        this.call = call;
        arguments = new Evaluator[call.children().size()];
        int[] found = new int[arguments.length];
        int count = 0;
        boolean alwaysEvaluated = call.manner() != Call.Manner.RANDOM;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = call.argument(i).compile(layout);
            if (!(call.argument(i) instanceof Constant)) {
                found[count++] = i;
                // Looking for a dictionary in an AND or OR would compute values where CASE needs only rows.
                alwaysEvaluated &= (call.manner() == Call.Manner.PLAIN || i == 0)
                        && !(call.argument(i) instanceof Lambda)
                        && !Condition.isCompound(call.argument(i));
            }
        }
        first = operandEvaluatedFirst();
        // A struct or array may never be asked for some of its arguments.
        varying = alwaysEvaluated && (count < 2 || !call.type().isNested()) ? Rows.trim(found, count) : Rows.NONE;
    }

    @Override
    public Vector evaluate(Batch batch) {
        Arguments values = new Arguments(batch, arguments);

        if (first >= 0) {
            // Outside the try, or each operator of a chain would evaluate a failing operand twice.
            values.get(first);
        }
        try {
            Vector encoded = onEntries(values);
            return encoded != null ? encoded : apply(values);
        } catch (VarveException failure) {
            return withoutNullRows(batch, first < 0 ? null : values.get(first).nulls(), failure);
        }
    }

    @Override
    public int[] whereTrue(Batch batch) {
        if (call.name().equals("and")) {
            conjunction = conjunction == null ? new Condition(call.children(), arguments) : conjunction;
            return conjunction.select(batch);
        }
        return call.name().equals("or") ? whereAnyIsTrue(batch) : Evaluator.super.whereTrue(batch);
    }

    private int[] whereAnyIsTrue(Batch batch) {
        int[] open = Selections.all(batch.size());
        Batch rest = batch;
        for (int i = 0; i < arguments.length && open.length > 0; i++) {
            int[] passed = arguments[i].whereTrue(rest);
            if (passed.length > 0) {
                open = Rows.take(open, Rows.complement(passed, open.length));
                rest = batch.select(open);
            }
        }
        return Rows.complement(open, batch.size());
    }

    /** Spark does not evaluate an operator's second operand where the first is NULL, so a failure there is none. */
    private int operandEvaluatedFirst() {
        return switch (call.name()) {
            case "+", "-", "*", "=", "<>", "<", "<=", ">", ">=", "like", "concat" -> arguments.length > 1 ? 0 : -1;
            case "/", "%", "div", "pmod" -> 1;
            default -> -1;
        };
    }

    private Vector withoutNullRows(Batch batch, boolean @Nullable [] nulls, VarveException failure) {
        int[] present = nulls == null ? null : Rows.where(nulls, batch.size(), false);
        if (present == null || present.length == batch.size()) {
            throw failure;
        }
        int[] sources = new int[batch.size()];
        Arrays.fill(sources, present.length);
        for (int i = 0; i < present.length; i++) {
            sources[present[i]] = i;
        }
        Vector results = apply(new Arguments(batch.select(present), arguments));
        return Mixture.concatenate(call.type(), List.of(results, VectorBuilder.nulls(call.type(), 1)))
                .take(sources);
    }

    private Vector apply(Arguments values) {
        try {
            return call.kernel().apply(values).load();
        } catch (ArithmeticException overflow) {
            throw new VarveException(
                    "ARITHMETIC_OVERFLOW",
                    "The result of " + call + " does not fit " + call.type().sql()
                            + ". Cast the operands to a wider type, or use a try_ function to get NULL.");
        } catch (DateTimeException outOfRange) {
            throw new VarveException("DATETIME_OVERFLOW", call + " is out of range: " + outOfRange.getMessage());
        }
    }

    private @Nullable Vector onEntries(Arguments values) {
        if (varying.length == 0) {
            return null;
        }
        DictionaryVector[] columns = new DictionaryVector[varying.length];
        for (int i = 0; i < columns.length; i++) {
            if (!(values.get(varying[i]) instanceof DictionaryVector encoded)) {
                return null;
            }
            columns[i] = encoded;
        }
        if (columns.length == 1) {
            Vector entries = forEntries(columns[0]);
            return entries == null ? null : columns[0].withDictionary(entries);
        }
        if (combinations == null || !combinations.areOf(columns)) {
            combinations = Combinations.suit(columns) ? new Combinations(columns, call.type()) : null;
        }
        return combinations == null ? null : combinations.evaluate(columns, rows -> apply(values.select(rows)));
    }

    @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
    private @Nullable Vector forEntries(DictionaryVector encoded) {
        if (encoded.dictionary() != dictionary) {
            dictionary = encoded.dictionary();
            results = null;
            rowsOfDictionary = 0;
        }
        rowsOfDictionary += encoded.size();
        // Waiting until the rows have cost about as much bounds the loss on a large, little-used dictionary.
        if (results == null && dictionary.size() <= 4 * rowsOfDictionary) {
            Arguments entries = new Arguments(new Batch(dictionary.size()), arguments);
            entries.set(varying[0], dictionary);
            try {
                results = apply(entries).flat();
            } catch (VarveException | StackOverflowError perhapsOfAnUnusedEntry) {
                rowsOfDictionary = Long.MIN_VALUE / 8;
            }
        }
        return results;
    }
}
