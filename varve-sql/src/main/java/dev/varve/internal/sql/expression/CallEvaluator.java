package dev.varve.internal.sql.expression;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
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

    private final int first;

    private @Nullable JointDictionary dictionary;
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
                alwaysEvaluated &=
                        (call.manner() == Call.Manner.PLAIN || i == 0) && !(call.argument(i) instanceof Lambda);
            }
        }
        first = operandEvaluatedFirst();
        varying = alwaysEvaluated && (count < 2 || suitsCombinations(call)) ? Rows.trim(found, count) : Rows.NONE;
    }

    /** A combination that no row has is computed too, so its result must not be huge, as that of sequence or repeat can be. */
    private static boolean suitsCombinations(Call call) {
        return switch (call.type().storage()) {
            case LONG, DOUBLE, DECIMAL -> true;
            case BYTES ->
                call.children().stream().allMatch(child -> child.type().storage() == Storage.BYTES);
            default -> false;
        };
    }

    @Override
    public Vector evaluate(Batch batch) {
        Arguments values = new Arguments(batch, arguments);

        if (first >= 0) {
            values.get(first);
        }
        try {
            Vector encoded = onEntries(values);
            return encoded != null ? encoded : apply(values);
        } catch (VarveException failure) {
            return withoutNullRows(batch, first < 0 ? null : values.get(first).nulls(), failure);
        }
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
        if (dictionary == null || !dictionary.isOf(columns)) {
            dictionary = new JointDictionary(columns);
            results = null;
            rowsOfDictionary = 0;
        }
        rowsOfDictionary += values.size();
        if (results == null && dictionary.isRepaidBy(rowsOfDictionary)) {
            Arguments entries = new Arguments(new Batch(dictionary.size()), arguments);
            for (int i = 0; i < varying.length; i++) {
                entries.set(varying[i], dictionary.entries(i));
            }
            try {
                results = apply(entries).flat();
            } catch (VarveException perhapsOfAnUnusedEntry) {
                rowsOfDictionary = Long.MIN_VALUE / 8;
            }
        }
        return results == null ? null : new DictionaryVector(values.size(), dictionary.ids(columns), results);
    }
}
