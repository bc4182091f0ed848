package dev.varve.internal.parquet.read.page;

import java.util.Arrays;

/** Where each list's elements lie among all the elements of a window. A null list has none. */
public record ListRanges(int[] starts, int[] lengths, int elementCount) {
    /** The list that each element belongs to. */
    public int[] owners() {
        int[] owners = new int[elementCount];
        for (int list = 0; list < starts.length; list++) {
            Arrays.fill(owners, starts[list], starts[list] + lengths[list], list);
        }
        return owners;
    }
}
