package dev.varve.internal.sql.function.window;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.WindowFunction;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Any aggregate over each row's frame. Rows with the same frame share a group. Short frames add their rows directly;
 * long ones merge the states of aligned blocks of 1, 2, 4... rows, so the cost per row is logarithmic.
 *
 * <p>The last argument is the aggregate's FILTER.
 */
public record FramedAggregate(AggregateFunction function) implements WindowFunction {
    private static final int DIRECT_COST_PER_ROW = 16;
    private static final int ALWAYS_DIRECT_COST = 1 << 16;

    @Override
    public Vector evaluate(Places rows, Batch arguments) {
        int[] groups = new int[rows.size()];
        int[] starts = new int[groups.length];
        int[] ends = new int[groups.length];
        int count = 0;
        long cost = 0;
        for (int row = 0; row < groups.length; row++) {
            if (count == 0
                    || rows.frameStarts()[row] != starts[count - 1]
                    || rows.frameEnds()[row] != ends[count - 1]) {
                starts[count] = rows.frameStarts()[row];
                ends[count] = rows.frameEnds()[row];
                cost += ends[count] - starts[count];
                count++;
            }
            groups[row] = count - 1;
        }
        Accumulator frames = accumulator(count);
        Input input = new Input(arguments);
        if (cost <= Math.max(ALWAYS_DIRECT_COST, (long) DIRECT_COST_PER_ROW * groups.length)) {
            for (int frame = 0; frame < count; frame++) {
                input.add(frames, frame, starts[frame], ends[frame]);
            }
            input.flush(frames);
        } else {
            Accumulator singles = accumulator(groups.length);
            for (int row = 0; row < groups.length; row++) {
                input.add(singles, row, row, row + 1);
            }
            input.flush(singles);
            mergeBlocks(
                    frames, singles.states(groups.length), Arrays.copyOf(starts, count), Arrays.copyOf(ends, count));
        }
        // As a dictionary, a frame's list is not copied for each of its rows, and a function of it runs once.
        Vector results = frames.results(count);
        return count == groups.length ? results : new DictionaryVector(groups.length, groups, results.flat());
    }

    private Accumulator accumulator(int groupCount) {
        Accumulator accumulator = function.accumulators().get();
        accumulator.reserve(groupCount);
        return accumulator;
    }

    /** Merges the block at each frame's start, then larger blocks, then the one at its end: in row order. */
    private void mergeBlocks(Accumulator frames, Vector blocks, int[] starts, int[] ends) {
        int[] atStart = new int[starts.length];
        int[] atEnd = new int[starts.length];
        boolean anyLeft = false;
        for (int frame = 0; frame < starts.length; frame++) {
            atStart[frame] = starts[frame] < ends[frame] && starts[frame] % 2 == 1 ? starts[frame]++ : -1;
            atEnd[frame] = starts[frame] < ends[frame] && ends[frame] % 2 == 1 ? --ends[frame] : -1;
            starts[frame] /= 2;
            ends[frame] /= 2;
            anyLeft |= starts[frame] < ends[frame];
        }
        mergeChosen(frames, blocks, atStart);
        if (anyLeft) {
            int[] parents = new int[blocks.size()];
            Arrays.setAll(parents, block -> block / 2);
            int parentCount = (parents.length + 1) / 2;
            Accumulator pairs = accumulator(parentCount);
            pairs.merge(parents, blocks);
            mergeBlocks(frames, pairs.states(parentCount), starts, ends);
        }
        mergeChosen(frames, blocks, atEnd);
    }

    private static void mergeChosen(Accumulator frames, Vector blocks, int[] chosen) {
        int[] wanting = IntStream.range(0, chosen.length)
                .filter(frame -> chosen[frame] >= 0)
                .toArray();
        frames.merge(wanting, blocks.take(Rows.take(chosen, wanting)));
    }

    /** Feeds an accumulator pairs of group and row, a batch at a time. */
    private static final class Input {
        private final Batch values;
        private final LongVector filter;
        private final int[] groups = new int[Batch.TARGET_ROWS];
        private final int[] rows = new int[Batch.TARGET_ROWS];
        private int count;

        Input(Batch arguments) {
            int last = arguments.columnCount() - 1;
            values = arguments.project(IntStream.range(0, last).toArray());
            filter = arguments.column(last).asLongs();
        }

        void add(Accumulator accumulator, int group, int from, int to) {
            for (int row = from; row < to; row++) {
                groups[count] = group;
                rows[count] = row;
                count += filter.isTrue(row) ? 1 : 0;
                if (count == rows.length) {
                    flush(accumulator);
                }
            }
        }

        void flush(Accumulator accumulator) {
            accumulator.add(groups, values.select(Arrays.copyOf(rows, count)));
            count = 0;
        }
    }
}
