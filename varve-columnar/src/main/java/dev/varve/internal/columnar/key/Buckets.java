package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;

/**
 * Rows arranged by a small number that each has, keeping their order within each number.
 *
 * @param starts where each bucket begins in {@code rows}, and then where the last one ends
 */
public record Buckets(int[] rows, int[] starts) {
    public static Buckets of(int[] bucketOfRow, int rowCount, int bucketCount) {
        int[] starts = new int[bucketCount + 2];
        for (int row = 0; row < rowCount; row++) {
            starts[bucketOfRow[row] + 2]++;
        }
        for (int i = 2; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        // Each count moves down one place as its bucket fills.
        int[] rows = new int[rowCount];
        for (int row = 0; row < rowCount; row++) {
            rows[starts[bucketOfRow[row] + 1]++] = row;
        }
        return new Buckets(rows, starts);
    }

    public int start(int bucket) {
        return starts[bucket];
    }

    public int end(int bucket) {
        return starts[bucket + 1];
    }

    /** An array for each of the first {@code count} buckets, of the values at its rows. */
    public ArrayVector arrays(Vector values, int count) {
        int[] lengths = new int[count];
        Arrays.setAll(lengths, bucket -> end(bucket) - start(bucket));
        return new ArrayVector(count, starts, lengths, values.take(rows), null);
    }

    public int[] rowsOf(int bucket) {
        return Arrays.copyOfRange(rows, start(bucket), end(bucket));
    }
}
