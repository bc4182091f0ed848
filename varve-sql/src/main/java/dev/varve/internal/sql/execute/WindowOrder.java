package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.expression.WindowFunction;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The partitions, peers and frames of sorted rows, each worked out when a function first asks. */
final class WindowOrder {
    private final int[] rows;
    private final SortColumn[] keys;
    private final int[] partitionStarts;
    private int @Nullable [] partitionEnds;
    private int @Nullable [] peerStarts;
    private int @Nullable [] peerEnds;

    /** {@code keys} are of the unsorted rows, which {@code partitions} puts in order. */
    WindowOrder(Buckets partitions, int partitionCount, SortColumn[] keys) {
        rows = partitions.rows();
        this.keys = keys;
        partitionStarts = new int[rows.length];
        for (int partition = 0; partition < partitionCount; partition++) {
            for (int row = partitions.start(partition); row < partitions.end(partition); row++) {
                partitionStarts[row] = partitions.start(partition);
            }
        }
    }

    /** {@code values} evaluates a RANGE bound for the sorted rows. */
    WindowFunction.Places places(WindowCall.Frame frame, Function<Expression, Vector> values) {
        return new WindowFunction.Places() {
            private int @Nullable [] frameStarts;
            private int @Nullable [] frameEnds;

            @Override
            public int size() {
                return rows.length;
            }

            @Override
            public int[] partitionStarts() {
                return partitionStarts;
            }

            @Override
            public int[] partitionEnds() {
                partitionEnds = partitionEnds == null ? endsOf(partitionStarts) : partitionEnds;
                return partitionEnds;
            }

            @Override
            public int[] peerStarts() {
                peerStarts = peerStarts == null ? findPeers() : peerStarts;
                return peerStarts;
            }

            @Override
            public int[] peerEnds() {
                peerEnds = peerEnds == null ? endsOf(peerStarts()) : peerEnds;
                return peerEnds;
            }

            @Override
            public int[] frameStarts() {
                frameStarts = frameStarts == null ? edge(frame.start(), 0) : frameStarts;
                return frameStarts;
            }

            @Override
            public int[] frameEnds() {
                if (frameEnds == null) {
                    int[] ends = edge(frame.end(), 1).clone();
                    int[] starts = frameStarts();
                    Arrays.setAll(ends, row -> Math.max(starts[row], ends[row]));
                    frameEnds = ends;
                }
                return frameEnds;
            }

            // past is 0 for the frame's first row and 1 for the row after its last.
            private int[] edge(WindowCall.Bound bound, int past) {
                return switch (bound.kind()) {
                    case PARTITION -> past == 0 ? partitionStarts : partitionEnds();
                    case PEERS -> past == 0 ? peerStarts() : peerEnds();
                    case ROWS -> byRows(bound.rows() + past, partitionEnds());
                    case VALUE ->
                        byValue(
                                Keys.of(
                                        values.apply(bound.value()),
                                        bound.value().type()),
                                past,
                                partitionEnds());
                };
            }
        };
    }

    private int[] findPeers() {
        int[] starts = new int[rows.length];
        for (int row = 1; row < starts.length; row++) {
            boolean tied =
                    partitionStarts[row] < row && SortColumn.compare(keys, rows[row], keys, rows[row - 1], 0) == 0;
            starts[row] = tied ? starts[row - 1] : row;
        }
        return starts;
    }

    private static int[] endsOf(int[] starts) {
        int[] ends = new int[starts.length];
        for (int row = ends.length - 1, end = ends.length; row >= 0; row--) {
            ends[row] = end;
            end = starts[row] == row ? row : end;
        }
        return ends;
    }

    private int[] byRows(long offset, int[] ends) {
        int[] edges = new int[rows.length];
        for (int row = 0; row < edges.length; row++) {
            edges[row] = (int) Math.max(partitionStarts[row], Math.min(ends[row], row + offset));
        }
        return edges;
    }

    /** The bounds rise with the rows, so each search goes on from the last. */
    private int[] byValue(FlatVector bounds, int past, int[] ends) {
        SortColumn wanted = new SortColumn(bounds, keys[0].descending(), keys[0].nullsFirst());
        int[] edges = new int[rows.length];
        for (int row = 0, edge = 0; row < edges.length; row++) {
            edge = partitionStarts[row] == row ? row : edge;
            while (edge < ends[row] && keys[0].compare(rows[edge], wanted, row) < past) {
                edge++;
            }
            edges[row] = edge;
        }
        return edges;
    }
}
