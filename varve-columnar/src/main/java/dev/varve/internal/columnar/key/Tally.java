package dev.varve.internal.columnar.key;

/** Counts how often each of a few small numbers occurs. */
public final class Tally {
    /** The numbers are below this. */
    public static final int LIMIT = 64;

    /** For fewer rows than this, the counters cost more than they save. */
    public static final int FEWEST_ROWS = 4 * LIMIT;

    private Tally() {}

    /** The counts of the numbers below {@code bound}, among the first {@code size}. */
    public static long[] of(int[] numbers, int size, int bound) {
        // Neighbouring rows would wait for each other's increments if they used the same counters.
        int[] lanes = new int[4 * LIMIT];
        int row = 0;
        for (; row < size - 3; row += 4) {
            lanes[numbers[row] & (LIMIT - 1)]++;
            lanes[LIMIT + (numbers[row + 1] & (LIMIT - 1))]++;
            lanes[2 * LIMIT + (numbers[row + 2] & (LIMIT - 1))]++;
            lanes[3 * LIMIT + (numbers[row + 3] & (LIMIT - 1))]++;
        }
        for (; row < size; row++) {
            lanes[numbers[row]]++;
        }
        long[] counts = new long[bound];
        for (int i = 0; i < bound; i++) {
            counts[i] = (long) lanes[i] + lanes[LIMIT + i] + lanes[2 * LIMIT + i] + lanes[3 * LIMIT + i];
        }
        return counts;
    }
}
