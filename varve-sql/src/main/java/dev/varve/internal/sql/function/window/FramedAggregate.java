package dev.varve.internal.sql.function.window;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.WindowFunction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Any aggregate over each row's frame. Rows with the same frame share a group. Short frames add their rows directly;
 * long ones merge the states of aligned blocks of 1, 2, 4... rows, which neighbouring frames share.
 *
 * <p>The last argument is the aggregate's FILTER.
 */
public record FramedAggregate(AggregateFunction function) implements WindowFunction {
    private static final int DIRECT_COST_PER_ROW = 16;
    private static final int ALWAYS_DIRECT_COST = 1 << 16;

    /** Neighbouring stretches both read the rows of a frame where they meet. */
    private static final long FRAME_LENGTHS_PER_STRETCH = 8;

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
        Input input = new Input(arguments);
        Vector results = cost <= Math.max(ALWAYS_DIRECT_COST, (long) DIRECT_COST_PER_ROW * groups.length)
                ? directly(input, starts, ends, count)
                : byBlocks(input, starts, ends, count);
        // As a dictionary, a frame's list is not copied for each of its rows, and a function of it runs once.
        return count == groups.length ? results : new DictionaryVector(groups.length, groups, results.flat());
    }

    private Vector directly(Input input, int[] starts, int[] ends, int count) {
        Accumulator frames = accumulator(count);
        for (int frame = 0; frame < count; frame++) {
            input.add(frames, frame, starts[frame], ends[frame]);
        }
        input.flush(frames);
        return frames.results(count);
    }

    /** It takes a stretch of frames at a time, so that the blocks' states stay in the processor's cache. */
    private Vector byBlocks(Input input, int[] starts, int[] ends, int count) {
        long stretch = Batch.TARGET_ROWS;
        for (int frame = 0; frame < count; frame++) {
            stretch = Math.max(stretch, FRAME_LENGTHS_PER_STRETCH * (ends[frame] - starts[frame]));
        }
        List<Vector> results = new ArrayList<>();
        for (int from = 0, to; from < count; from = to) {
            to = (int) Math.min(count, from + stretch);
            results.add(ofStretch(input, Arrays.copyOfRange(starts, from, to), Arrays.copyOfRange(ends, from, to)));
        }
        return results.size() == 1 ? results.getFirst() : VectorBuilder.concatenate(function.type(), results);
    }

    /** Neither the starts nor the ends of frames ever go back. */
    private Vector ofStretch(Input input, int[] starts, int[] ends) {
        int first = starts[0];
        int size = ends[ends.length - 1] - first;
        Accumulator singles = accumulator(size);
        for (int row = 0; row < size; row++) {
            input.add(singles, row, first + row, first + row + 1);
        }
        input.flush(singles);
        for (int frame = 0; frame < starts.length; frame++) {
            starts[frame] -= first;
            ends[frame] -= first;
        }
        return mergeBlocks(singles.states(size), starts, ends, starts.length).results(starts.length);
    }

    private Accumulator accumulator(int groupCount) {
        Accumulator accumulator = function.accumulators().get();
        accumulator.reserve(groupCount);
        return accumulator;
    }

    /**
     * Merges the block at each frame's start, then its middle, then the block at its end: in row order. The middles are
     * frames of pairs of blocks, and about half as many. It overwrites the arrays.
     */
    private Accumulator mergeBlocks(Vector blocks, int[] starts, int[] ends, int count) {
        int[] atStart = new int[count];
        int[] atEnd = new int[count];
        int[] middles = new int[count];
        int middleCount = 0;
        for (int frame = 0; frame < count; frame++) {
            int start = starts[frame];
            int end = ends[frame];
            atStart[frame] = start < end && start % 2 == 1 ? start++ : -1;
            atEnd[frame] = start < end && end % 2 == 1 ? --end : -1;
            if (start < end
                    && (middleCount == 0 || starts[middleCount - 1] != start / 2 || ends[middleCount - 1] != end / 2)) {
                starts[middleCount] = start / 2;
                ends[middleCount++] = end / 2;
            }
            middles[frame] = start < end ? middleCount - 1 : -1;
        }
        Accumulator frames = accumulator(count);
        mergeChosen(frames, blocks, atStart);
        if (middleCount > 0) {
            int[] parents = new int[blocks.size()];
            Arrays.setAll(parents, block -> block / 2);
            int parentCount = Math.ceilDiv(parents.length, 2);
            Accumulator pairs = accumulator(parentCount);
            pairs.merge(parents, blocks);
            mergeChosen(
                    frames,
                    mergeBlocks(pairs.states(parentCount), starts, ends, middleCount)
                            .states(middleCount),
                    middles);
        }
        mergeChosen(frames, blocks, atEnd);
        return frames;
    }

    private static void mergeChosen(Accumulator frames, Vector blocks, int[] chosen) {
        int[] wanting = new int[chosen.length];
        int count = 0;
        for (int frame = 0; frame < chosen.length; frame++) {
            wanting[count] = frame;
            count += chosen[frame] >= 0 ? 1 : 0;
        }
        wanting = Rows.trim(wanting, count);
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
