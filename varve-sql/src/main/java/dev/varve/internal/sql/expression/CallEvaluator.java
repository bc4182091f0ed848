package dev.varve.internal.sql.expression;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a call. When its one varying argument is a dictionary, the function runs once on the entries and the
 * result keeps the ids, so a chain of functions over a dictionary does no work per row.
 */
final class CallEvaluator implements Evaluator {
    private final Call call;
    private final Evaluator[] arguments;

    /** The only argument that is not constant, or -1. */
    private final int varying;

    private @Nullable Vector dictionary;
    private @Nullable Vector results;
    private long rowsOfDictionary;

    CallEvaluator(Call call, List<Column> layout) {
        this.call = call;
        arguments = new Evaluator[call.children().size()];
        int count = 0;
        int last = -1;
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = call.argument(i).compile(layout);
            if (!(call.argument(i) instanceof Constant)) {
                count++;
                last = i;
            }
        }
        boolean alwaysEvaluated =
                call.manner() == Call.Manner.PLAIN || (call.manner() == Call.Manner.CONDITIONAL && last == 0);
        varying = count == 1 && alwaysEvaluated && !(call.argument(last) instanceof Lambda) ? last : -1;
    }

    @Override
    public Vector evaluate(Batch batch) {
        Arguments values = new Arguments(batch, arguments);
        if (varying >= 0 && values.get(varying) instanceof DictionaryVector encoded) {
            Vector entries = forEntries(encoded);
            if (entries != null) {
                return encoded.withDictionary(entries);
            }
        }
        try {
            return apply(values);
        } catch (VarveException failure) {
            return withoutNullRows(batch, values, failure);
        }
    }

    /** Spark does not evaluate an operator's second operand where the first is NULL, so a failure there is none. */
    private Vector withoutNullRows(Batch batch, Arguments values, VarveException failure) {
        int first = switch (call.name()) {
            case "+", "-", "*", "=", "<>", "<", "<=", ">", ">=", "like", "concat" -> 0;
            case "/", "%", "div", "pmod" -> 1;
            default -> -1;
        };
        boolean[] nulls = first < 0 ? null : values.get(first).nulls();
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
        return VectorBuilder.concatenate(call.type(), List.of(results, VectorBuilder.nulls(call.type(), 1)))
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
            entries.set(varying, dictionary);
            try {
                results = apply(entries).flat();
            } catch (VarveException perhapsOfAnUnusedEntry) {
                rowsOfDictionary = Long.MIN_VALUE / 8;
            }
        }
        return results;
    }
}
