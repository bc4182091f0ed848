package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The arguments of a call, for one batch. Each is evaluated when it is asked for, and only for the rows asked for. */
public final class Arguments {
    private final Batch batch;
    private final Evaluator[] evaluators;
    private final @Nullable Vector[] values;
    private final @Nullable ArrayVector[] compacted;

    Arguments(Batch batch, Evaluator[] evaluators) {
        this.batch = batch;
        this.evaluators = evaluators;
        values = new Vector[evaluators.length];
        compacted = new ArrayVector[evaluators.length];
    }

    /** The number of rows. */
    public int size() {
        return batch.size();
    }

    /** The number of arguments. */
    public int count() {
        return evaluators.length;
    }

    /** An argument as it comes: flat, a dictionary or a constant. */
    public Vector get(int index) {
        Vector value = values[index];
        if (value == null) {
            value = evaluators[index].evaluate(batch);
            values[index] = value;
        }
        return value;
    }

    /** An argument for an ascending selection of the rows. The other rows cannot make it fail. */
    public Vector get(int index, int[] rows) {
        Vector value = values[index];
        if (rows.length == size()) {
            return get(index);
        }
        return value != null ? value.take(rows).load() : evaluators[index].evaluate(batch.select(rows));
    }

    /** The positions among some rows, given as for {@link #get(int, int[])}, at which a condition is true. */
    public int[] whereTrue(int index, int[] rows) {
        return values[index] != null
                ? Selections.whereTrue(get(index, rows))
                : evaluators[index].whereTrue(Selections.keep(batch, rows));
    }

    public Vector flat(int index) {
        Vector value = get(index);
        Vector flat = value instanceof DictionaryVector && evaluators[index] instanceof Constant constant
                ? constant.repeat(size())
                : value.flat();
        values[index] = flat;
        return flat;
    }

    public LongVector longs(int index) {
        return flat(index).asLongs();
    }

    public DoubleVector doubles(int index) {
        return flat(index).asDoubles();
    }

    public BytesVector bytes(int index) {
        return flat(index).asBytes();
    }

    /** Arrays or maps, {@linkplain ArrayVector#compact compact}. */
    public ArrayVector arrays(int index) {
        ArrayVector arrays = compacted[index];
        if (arrays == null) {
            arrays = flat(index).asArrays().compact();
            values[index] = arrays;
            compacted[index] = arrays;
        }
        return arrays;
    }

    /** The same, except that rows which share elements still do. For a function that only looks into each row's range. */
    public ArrayVector sharedArrays(int index) {
        ArrayVector arrays = flat(index).asArrays();
        long total = 0;
        for (int row = 0; row < size(); row++) {
            total += arrays.length(row);
        }
        return total > arrays.elements().size() ? arrays : arrays(index);
    }

    /** The rows in which any argument is NULL. */
    public boolean @Nullable [] nulls() {
        boolean[] nulls = null;
        for (int i = 0; i < count(); i++) {
            nulls = Nulls.union(nulls, get(i).nulls(), size());
        }
        return nulls;
    }

    /** The same call for some rows, with every argument already evaluated. */
    public Arguments select(int[] rows) {
        Arguments selected = new Arguments(batch.select(rows), evaluators);
        for (int i = 0; i < count(); i++) {
            selected.values[i] = get(i).take(rows).load();
        }
        return selected;
    }

    /**
     * Calls a lambda argument once for each row of the parameters.
     *
     * @param owners for each such row, the row of this batch whose columns the lambda sees
     */
    public Vector call(int index, int[] owners, Vector... parameters) {
        return evaluators[index].evaluate(new Batch(owners.length, parameters).beside(batch.select(owners)));
    }

    void set(int index, Vector value) {
        values[index] = value;
    }
}
