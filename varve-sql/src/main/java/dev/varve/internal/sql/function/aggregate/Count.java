package dev.varve.internal.sql.function.aggregate;

import dev.varve.internal.columnar.key.Tally;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;

/** Counts the rows in which no argument is NULL. */
final class Count implements Accumulator {
    private long[] counts = new long[0];
    private int groupCount;

    @Override
    public void reserve(int groups) {
        groupCount = groups;
        counts = Growth.fit(counts, groups);
    }

    @Override
    public boolean ignoresNulls() {
        return true;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        int size = arguments.size();
        boolean[] nulls = null;
        for (int i = 0; i < arguments.columnCount(); i++) {
            nulls = Nulls.union(nulls, arguments.column(i).nulls(), size);
        }
        if (nulls != null) {
            addPresent(groups, nulls, size);
        } else if (groupCount == 1) {
            counts[0] += size;
        } else if (groupCount <= Tally.LIMIT && size >= Tally.FEWEST_ROWS) {
            long[] more = Tally.of(groups, size, groupCount);
            for (int group = 0; group < more.length; group++) {
                counts[group] += more[group];
            }
        } else {
            for (int row = 0; row < size; row++) {
                counts[groups[row]]++;
            }
        }
    }

    private void addPresent(int[] groups, boolean[] nulls, int size) {
        if (groupCount == 1) {
            int missing = 0;
            for (int row = 0; row < size; row++) {
                missing += nulls[row] ? 1 : 0;
            }
            counts[0] += size - missing;
            return;
        }
        for (int row = 0; row < size; row++) {
            counts[groups[row]] += nulls[row] ? 0 : 1;
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        long[] more = states.asLongs().values();
        for (int row = 0; row < states.size(); row++) {
            counts[groups[row]] += more[row];
        }
    }

    @Override
    public Vector states(int groups) {
        return new LongVector(groups, counts, null);
    }

    @Override
    public Vector results(int groups) {
        return states(groups);
    }

    @Override
    public long retainedBytes() {
        return 8L * counts.length;
    }
}
