package dev.varve.internal.columnar.vector;

/** Java has no prefetch instruction. A short loop of independent reads, whose sum is kept, does the same. */
public final class Prefetch {
    /** Data up to this size is taken to be in the processor's cache already. */
    public static final int CACHED_BYTES = 1 << 19;

    /** How many rows to read ahead: few enough that they stay in the cache until they are used. */
    public static final int ROWS = 512;

    private static final long[] SINK = new long[1];

    private Prefetch() {}

    /** Stops the compiler from dropping the reads. It seldom writes, so cores do not fight over the cache line. */
    public static void keep(long sum) {
        if (sum == 0x5DEECE66) {
            SINK[0]++;
        }
    }
}
